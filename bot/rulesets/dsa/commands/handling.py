"""`/dsa waffe` and `/dsa aktion`: drawing, loading, and actions other than fighting."""

from bot.arguments import NAME, Word, fold, pick
from bot.arguments.names import join_words
from bot.combat.checks import about
from bot.framework import CommandContext, command
from bot.rulesets.dsa.arguments import TaskArgs, WeaponArgs
from bot.rulesets.dsa.commands.context import in_fight, playing, situation_of, suggesting
from bot.rulesets.dsa.game import GAME
from bot.rulesets.dsa.melee import openings
from bot.rulesets.dsa.rounds import budget, tasks
from bot.rulesets.dsa.rules import PASSING_TRIGGERS
from bot.rulesets.dsa.sheet import describe, equipping, gear, values
from bot.rulesets.dsa.sheet.abilities import Ability, has
from bot.rulesets.dsa.situation import Situation
from bot.rulesets.dsa.state import ACTIONS_A_ROUND, DsaFighter, Item, Missile, Shield, Stats, Task
from bot.rulesets.dsa.wording import say
from bot.wording import Refusal

#: The names of the task whose actions count for the next shot.
AIMING = ("zielen", "aim")


def _items(stats: Stats) -> list[Item]:
    return [*stats.missiles, *stats.shields, *stats.weapons]


@command("dsa waffe", WeaponArgs)
def handle_weapon(ctx: CommandContext, args: WeaponArgs) -> None:
    choices = (args.item is not None, args.number is not None, args.loads)
    lacks_item = (args.off_hand or args.to_throw) and not args.item
    if sum(choices) != 1 or lacks_item or (args.duration and not args.loads):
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
    with playing(ctx, situation := situation_of(ctx, actor)):
        ctx.report.fact(**describe.facts(ctx.rules, actor.stats))
        if has(actor.stats, Ability.QUICK_DRAW):
            budget.spend_free(ctx, situation, reactive=False)
        else:
            openings.spend_short_action(ctx, situation)
        equipping.warn_if_short_of_hands(ctx, actor.stats, actor.stats_visible_to)
        ctx.report.lead(about(actor, say("weapon.drawn", name=name)))


def _draw(ctx: CommandContext, actor: DsaFighter, args: WeaponArgs) -> str:
    stats, held = actor.stats, actor.stats.held
    # Of two with one name, such as a dagger to stab and to throw, the later one is found.
    items = {each.name: each for each in (stats.missiles if args.to_throw else _items(stats))}
    item = pick(Word(args.item or ""), items.items(), say("what.gear"))
    if not gear.is_at_hand(stats, item):
        ctx.forbid(say("weapon.gone", weapon=item.name))
    if isinstance(item, Missile):
        held.missile = item.name
    elif isinstance(item, Shield):
        held.shield, held.shield_on_back, held.second = item.name, False, None
    elif args.off_hand and item.name != held.weapon:
        held.second, held.shield_on_back = item.name, held.shield is not None
    else:
        held.weapon, held.second = item.name, None if held.second == item.name else held.second
    stats.transient.shoots = isinstance(item, Missile) and bool(actor.id)
    stats.transient.has_drawn = bool(actor.id)
    return item.name


def _load(ctx: CommandContext, args: WeaponArgs) -> None:
    _, situation = in_fight(ctx, fit=True)
    missile = gear.held_missile(situation.stats) or Missile("")
    if not (duration := args.duration or values.loading_time(ctx.rules, situation.stats, missile)):
        raise Refusal(say("task.how_long"))
    with playing(ctx, situation):
        ctx.report.lead(about(situation.actor, say("task.loading")))
        _begin(ctx, situation, Task(missile.name, duration, loads=True))


handle_weapon.suggests(suggesting(lambda own: (each.name for each in _items(own.stats))))


@command("dsa aktion", TaskArgs)
def act(ctx: CommandContext, args: TaskArgs) -> None:
    _, situation = in_fight(ctx, fit=True)
    if args.abort:
        if situation.transient.task is None:
            raise Refusal(say("task.none"))
        situation.transient.task = None
        with playing(ctx, situation):
            ctx.report.lead(about(situation.actor, say("task.aborted")))
        return
    if not args.task:
        raise Refusal(say("task.what"))
    name = NAME.read(join_words(args.task))
    with playing(ctx, situation):
        ctx.report.lead(about(situation.actor, name))
        aims = fold(name) in AIMING
        duration = args.rounds * ACTIONS_A_ROUND if args.rounds else args.duration
        if duration > 1 or aims:
            _begin(ctx, situation, Task(name, duration, aims=aims))
            return
        openings.spend_short_action(ctx, situation)
        if not ctx.rules.on(PASSING_TRIGGERS):
            openings.provoke(ctx, situation, say("opening.chore"))


def _begin(ctx: CommandContext, situation: Situation, task: Task) -> None:
    length = task.actions_left
    tasks.begin_task(ctx, situation.actor, task)
    openings.provoke_by_length(ctx, situation, length)
