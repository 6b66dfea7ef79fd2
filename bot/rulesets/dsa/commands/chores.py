"""The verbs of the hands and of time: weapons, loading and long actions."""

from bot.arguments import NAME, Arguments, Number, Word, flag, option, pick, positional, words
from bot.arguments.names import join_words
from bot.framework import CommandContext, command
from bot.rulesets.dsa.commands.context import in_fight, played, situation, suggesting
from bot.rulesets.dsa.game import GAME
from bot.rulesets.dsa.melee import openings
from bot.rulesets.dsa.rounds import budget, phases
from bot.rulesets.dsa.rules import PROVOCATION, TWO_CHORES
from bot.rulesets.dsa.sheet import describe, equipping, gear
from bot.rulesets.dsa.sheet.abilities import Ability, has
from bot.rulesets.dsa.situation import Situation, about
from bot.rulesets.dsa.state import MOST_ITEMS, Combatant, Item, Missile, Shield, Stats, Task
from bot.rulesets.dsa.wording import say
from bot.wording import Refusal


def _items(stats: Stats) -> list[Item]:
    return [*stats.missiles, *stats.shields, *stats.weapons]


def _chore(ctx: CommandContext, at: Situation) -> None:
    """One action that has nothing to do with fighting."""
    budget.spend(ctx, at)
    at.bout.spent.chores = min(99, at.bout.spent.chores + 1)
    is_second = at.bout.spent.chores == 2 and not has(at.stats, Ability.INSTINCT)
    if not ctx.rules.on(PROVOCATION):
        openings.provoke(ctx, at, say("opening.chore"))
    elif is_second and ctx.rules.on(TWO_CHORES):
        openings.provoke(ctx, at, say("opening.two_chores"), TWO_CHORES)


class Arming(Arguments):
    item = positional("name", NAME)
    number = option("set", Number(1, MOST_ITEMS))
    off_hand = flag("zweitwaffe second")
    to_throw = flag("fern ranged")
    loads = flag("laden load")
    duration = option("dauer actions", Number(1, 999), help="loading_time")


@command("dsa waffe", Arming)
def handle_weapon(ctx: CommandContext, args: Arming) -> None:
    choices = (args.item is not None, args.number is not None, args.loads)
    is_stray = (args.duration and not args.loads) or (
        (args.off_hand or args.to_throw) and not args.item
    )
    if sum(choices) != 1 or is_stray:
        raise Refusal(say("weapon.which"))
    if args.loads:
        _load(ctx, args)
        return
    if (actor := ctx.fighters.actor(GAME)) is None:
        raise Refusal(say("who_acts"))
    budget.require_fit(ctx, actor)
    if args.number:
        equipping.wear_set(actor.stats, args.number)
    name = say("weapon.set", number=args.number) if args.number else _draw(ctx, actor, args)
    with played(ctx, at := situation(ctx, actor)):
        ctx.report.fact(actor.stats_visible_to, **describe.facts(ctx.rules, actor.stats))
        if has(actor.stats, Ability.QUICK_DRAW):
            budget.spend_free(ctx, at, reactive=False)
        else:
            budget.spend(ctx, at)
        ctx.report.lead(about(actor, say("weapon.drawn", name=name)))
        return


def _draw(ctx: CommandContext, actor: Combatant, args: Arming) -> str:
    stats, held = actor.stats, actor.stats.held
    # Of two with one name, such as a dagger to stab and to throw, the later one is found.
    items = {each.name: each for each in (stats.missiles if args.to_throw else _items(stats))}
    item = pick(Word(args.item or ""), items.items(), say("what.gear"))
    if item.broken or item.name in stats.bout.dropped:
        ctx.forbid(say("weapon.gone", weapon=item.name))
    if isinstance(item, Missile):
        held.missile = item.name
    elif isinstance(item, Shield):
        held.shield, held.shield_on_back, held.second = item.name, False, None
    elif args.off_hand and item.name != held.weapon:
        held.second, held.shield_on_back = item.name, held.shield is not None
    else:
        held.weapon, held.second = item.name, None if held.second == item.name else held.second
    stats.bout.shoots = isinstance(item, Missile) and bool(actor.id)
    return item.name


def _load(ctx: CommandContext, args: Arming) -> None:
    _, at = in_fight(ctx)
    budget.require_fit(ctx, at.actor)
    missile = gear.held_missile(at.stats) or Missile("")
    if not (duration := args.duration or missile.loading):
        raise Refusal(say("task.how_long"))
    with played(ctx, at):
        ctx.report.lead(about(at.actor, say("task.loading")))
        _begin(ctx, at, Task(missile.name, duration, loads=True))


handle_weapon.suggests(suggesting(lambda own: (each.name for each in _items(own.stats))))


class Working(Arguments):
    task = words("was what")
    duration = option("dauer actions", Number(1, 999), 1)
    abort = flag("abbrechen abort")


@command("dsa aktion", Working)
def act(ctx: CommandContext, args: Working) -> None:
    _, at = in_fight(ctx)
    budget.require_fit(ctx, at.actor)
    if args.abort:
        if at.bout.task is None:
            raise Refusal(say("task.none"))
        at.bout.task = None
        with played(ctx, at):
            ctx.report.lead(about(at.actor, say("task.aborted")))
            return
    if not args.task:
        raise Refusal(say("task.what"))
    name = NAME.read(join_words(args.task))
    with played(ctx, at):
        ctx.report.lead(about(at.actor, name))
        if args.duration > 1:
            _begin(ctx, at, Task(name, args.duration))
        else:
            _chore(ctx, at)
        return


def _begin(ctx: CommandContext, at: Situation, task: Task) -> None:
    length, at.bout.task = task.actions_left, task
    phases.work_on(ctx, at.actor)
    openings.provoke_by_length(ctx, at, length)
