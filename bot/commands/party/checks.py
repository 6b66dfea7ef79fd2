"""`/party check` and `/party roll`: the GM asks for a check, and one message gathers the results.

The request is kept in its log entry, and each answer is an entry of the same exchange.
"""

from collections.abc import Sequence

from bot.arguments import Arguments, fold, leftovers
from bot.arguments.binding import split
from bot.combat.buttons import Button, action
from bot.combat.checks import about
from bot.combat.fight import AnyFighter
from bot.combat.game import AnyGame
from bot.commands.history import LOOK_BACK
from bot.commands.roll import Roll, roll_dice
from bot.commands.wording import say
from bot.dice import parse
from bot.framework import Role, command
from bot.framework.commands import AnyCommand
from bot.framework.running import bind_arguments, run_command, with_arguments
from bot.framework.shared_command_context import Gathering, SharedCommandContext
from bot.store.log import AskedCheck, Entry
from bot.wording import EVERYONE, GM_ONLY, Refusal
from grammar.command import quote


class Asking(Arguments):
    check = leftovers("probe check", help="asked_check")


class Answering(Arguments):
    """What `/party roll` takes."""


def _check_of(ctx: SharedCommandContext, game: AnyGame) -> AnyCommand:
    plugin = ctx.games.plugin_of(game)
    return (plugin.check if plugin else None) or roll_dice


def _roll_button() -> Button:
    return Button(say("party.roll"), action(Answering), style="main", repeatable=True)


@command("party check", Asking, role=Role.FIGHT_GM, fixable=False)
def ask(ctx: SharedCommandContext, args: Asking) -> None:
    if args.actor or args.targets or args.faces or args.force:
        raise Refusal(say("party.same_for_all"))
    secrecy = {*Asking.secret.names, *Asking.blind.names}
    words = (w for w in split(ctx.text).words if w.quoted or fold(w.key or w.text) not in secrecy)
    asked = AskedCheck(" ".join(word.typed for word in words), args.secret or args.blind)
    if not asked.text:
        raise Refusal(say("party.which_check"))
    heroes = _heroes(ctx)
    _require_rollable(ctx, asked.text, heroes)
    report = ctx.report
    report.secrecy = EVERYONE  # It is the results that are blind.
    report.lead(say("party.asked", check=asked.text))
    if asked.is_blind:
        report.add(say("party.blind"))
    report.offer(_roll_button())
    report.public_fact(check=asked.text, blind=asked.is_blind)
    for _, hero in heroes:
        report.ping(hero.player)
    ctx.followup.gathering = Gathering(asked=asked)


def _heroes(ctx: SharedCommandContext) -> list[tuple[AnyGame, AnyFighter]]:
    """Those who are called on, each with its game. Others may still answer."""
    if (fight := ctx.fight.stored) and not fight.paused:
        game = ctx.games.of(fight)
        return [(game, each) for each in fight.fighters if each.owner and not each.hidden]
    members = ctx.party.members() if ctx.rights.may_use_party else []
    if chosen := ctx.games.chosen_id():  # The GM's own sheet of another game is no hero here.
        members = [e for e in members if e.owner != ctx.speaker.id or e.sheet.game == chosen]
    return [(ctx.games.of(hero.sheet), hero.as_fighter()) for hero in members]


def _require_rollable(
    ctx: SharedCommandContext, text: str, heroes: Sequence[tuple[AnyGame, AnyFighter]]
) -> None:
    """Refuse a check that none of them could roll, such as a misspelt talent."""
    refusals = []
    for game, hero in heroes:
        check, texts = _check_of(ctx, game), [text, f"als:{quote(hero.name)}"]
        try:
            trial = with_arguments(ctx, texts, bind_arguments(ctx, check, texts))
            if isinstance(trial.args, Roll):
                parse(trial.args.expression, ctx.macro)
            elif check.prepare:
                check.prepare(trial, trial.args)
            return
        except Refusal as refusal:
            refusals.append(refusal)
    if refusals:
        raise refusals[0]


@command("party roll", Answering, fixable=False, always_public=True)
def answer(ctx: SharedCommandContext, args: Answering) -> SharedCommandContext:
    request, asked = _request(ctx)
    game, hero = _roller(ctx)
    once = f"{request.id}:{hero.owner or ''}:{fold(hero.name)}"
    if ctx.channel.log.was_pressed(once):
        raise Refusal(say("party.has_rolled", who=hero))
    check, texts = _check_of(ctx, game), [asked.text, ctx.text]
    rolled = with_arguments(ctx, texts, bind_arguments(ctx, check, texts))
    rolled.fighters.actor(game)
    report = rolled.report
    report.lead(say("party.rolled_blind", who=hero))
    with report.only_for(GM_ONLY if asked.is_blind else EVERYONE):
        run_command(rolled, check)
        if check is roll_dice:  # Plain dice name nobody.
            report.lead(about(hero, report.sections[-1].headline))
    report.buttons[:] = [_roll_button()]
    rolled.followup.replay = None  # `/fix` would roll it again in the open.
    rolled.followup.gathering = Gathering(request=request, once=once)
    return rolled


def _request(ctx: SharedCommandContext) -> tuple[Entry, AskedCheck]:
    """That of the pressed message, or else the channel's latest."""
    log, pressed = ctx.channel.log, ctx.invocation.pressed
    for entry in log.exchange(pressed)[:1] if pressed else log.latest(ctx.channel.id, LOOK_BACK):
        if entry.body.asked:
            return entry, entry.body.asked
    raise Refusal(say("party.nothing_asked"))


def _roller(ctx: SharedCommandContext) -> tuple[AnyGame, AnyFighter]:
    fight, named = ctx.fight.stored, ctx.args.actor
    if fight and not fight.paused:
        game: AnyGame | None = ctx.games.of(fight)
    else:
        sheet = ctx.party.named(named).sheet if named else ctx.sheets.active()
        game = ctx.games.of(sheet) if sheet else None
    hero = ctx.fighters.actor(game) if game else None
    if game is None or hero is None or not (hero.player or named):
        raise Refusal(say("char.none_active"))
    return game, hero
