"""`/fight add … copy:Orc`: more fighters like one that has entered before."""

from typing import Any

from bot.arguments import Word
from bot.combat import templates
from bot.combat.fight import Template
from bot.commands.wording import say
from bot.framework.shared_command_context import SharedCommandContext
from bot.wording import Refusal


def template_and_stats(ctx: SharedCommandContext, word: Word) -> tuple[Template, Any]:
    """Of the kind or the fighter that `word` names."""
    game, fight = ctx.fight.require_any(even_paused=True)
    of_kind = templates.of_kind(fight, word.text)
    template = of_kind or templates.of_fighter(fight, ctx.fighters.named(fight, word))
    if template is None or (stats := templates.stats_from(game, fight, template)) is None:
        raise Refusal(say("fight.nothing_to_copy", name=word.text), word)
    return template, stats
