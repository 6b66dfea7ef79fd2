"""The commands and settings that belong to no game."""

from bot.combat import initiative
from bot.commands import fix, gm, history, house_rules, macro, roll, stats
from bot.commands.aliases import ALIASES
from bot.commands.char import change as char_change
from bot.commands.char import files as char_files
from bot.commands.char import new as char_new
from bot.commands.data import privacy, server_data
from bot.commands.fight import (
    adjust,
    damage,
    demo,
    effects,
    encounters,
    lifecycle,
    options,
    playing,
    questions,
    roster,
    status,
)
from bot.commands.game import choosing, files
from bot.commands.help import command as help_command
from bot.commands.map import moving, placing, setup, show, terrain
from bot.commands.odds import command as odds_command
from bot.commands.party import browsing, checks, journal, overview
from bot.commands.tables import command as tables_command
from bot.framework import Plugin
from bot.framework.settings import FLOW, LANGUAGE, TYPED_DICE

PLUGIN = Plugin(
    aliases=ALIASES,
    commands=[
        roster.add,
        roster.join,
        roster.remove,
        lifecycle.start,
        demo.demo,
        lifecycle.next_turn,
        playing.usual_attack,
        options.show_options,
        playing.go_on,
        playing.automate,
        lifecycle.delay,
        lifecycle.pause,
        lifecycle.resume,
        lifecycle.end,
        char_new.new,
        char_change.change,
        browsing.show,
        journal.note,
        char_change.use,
        char_change.list_sheets,
        char_change.delete,
        char_files.import_sheet,
        char_files.export_sheet,
        overview.show,
        checks.ask,
        checks.answer,
        journal.book,
        status.status,
        status.log,
        adjust.set_anything,
        adjust.control,
        damage.hit,
        damage.heal,
        effects.affect,
        encounters.save,
        encounters.load,
        questions.drop,
        history.undo,
        history.redo,
        history.details,
        fix.fix,
        house_rules.switch_rule,
        house_rules.change_setting,
        choosing.list_games,
        choosing.use,
        files.download,
        files.upload,
        files.remove,
        gm.set_role,
        gm.set_language,
        gm.allow_typed_dice,
        gm.show_numbers,
        gm.hand_over,
        help_command.show_help,
        macro.set_macro,
        macro.list_macros,
        macro.delete_macro,
        setup.new,
        setup.delete,
        setup.import_board,
        terrain.terrain,
        setup.light,
        setup.fog,
        show.show,
        show.distance,
        placing.place,
        moving.move,
        moving.face,
        placing.remove,
        roll.roll_dice,
        odds_command.odds,
        privacy.show,
        privacy.delete,
        server_data.export,
        server_data.import_all,
        server_data.confirm_import,
        server_data.purge,
        stats.show_stats,
        tables_command.manage_tables,
    ],
    settings=[FLOW, LANGUAGE, TYPED_DICE, initiative.EACH_ROUND],
)
