"""The three phases of a round, who strikes first, and the buttons of each phase."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.arguments import DICE
from bot.combat.buttons import MOST_CHOICES, Action, Button, string_action
from bot.combat.context import RuleContext
from bot.combat.fight import INITIATIVE
from bot.combat.rules import ChannelRules, Setting
from bot.dice import Dice, roll
from bot.rulesets.tiriel.pace import HASTE_PENALTY, MOVE_PHASE, has_run
from bot.rulesets.tiriel.position import in_reach
from bot.rulesets.tiriel.rules import FIRST_STRIKE, PHASES
from bot.rulesets.tiriel.state import MELEE, TirielFight, TirielFighter
from bot.rulesets.tiriel.wording import say
from bot.wording import EVERYONE, Joined, Value, commas, dots

TARGET_PHASE, ATTACK_PHASE = "targets", "attack"
ALL_PHASES = (TARGET_PHASE, MOVE_PHASE, ATTACK_PHASE)
MOST_BUTTONS = 10
#: Dice that cannot differ, such as a plain number, must not be rolled for ever.
MOST_TIEBREAKS = 10

DEXTERITY_DICE = Setting(
    say,
    "tiriel.geschickwürfel tiriel.dexterity-dice",
    DICE,
    "1d20",
    rule=FIRST_STRIKE,
    assumed=True,
)

Pair = tuple[TirielFighter, TirielFighter]


def quickness(fighter: TirielFighter) -> int:
    """What is added to the Geschicklichkeit roll. `ini:` sets this sum."""
    effects = sum(amount for _, amount in fighter.modifiers(INITIATIVE))
    return fighter.stats.dexterity + fighter.base_initiative + effects


def _open_targets(fight: TirielFight, fighter: TirielFighter) -> list[TirielFighter]:
    return [each for each in fight.enemies_of(fighter) if not each.hidden and not each.stats.is_out]


def intended(fight: TirielFight, fighter: TirielFighter) -> TirielFighter | None:
    """The chosen target while it stands; otherwise the nearest enemy, or the only one."""
    chosen = fight.fighter(fighter.last_target)
    if chosen and not chosen.hidden and not chosen.stats.is_out:
        return chosen
    enemies, board = _open_targets(fight, fighter), fight.board
    if board and fighter.id in board.tokens:
        placed = [each for each in enemies if each.id in board.tokens]
        if placed:
            return min(placed, key=lambda each: board.distance_between(fighter.id, each.id) or 0)
    return enemies[0] if len(enemies) == 1 else None


def _able(fight: TirielFight) -> list[TirielFighter]:
    return [each for each in fight.fighters if not each.stats.is_out]


def _intentions(fight: TirielFight) -> list[Pair]:
    return [(each, target) for each in _able(fight) if (target := intended(fight, each))]


def _ready(rules: ChannelRules, fight: TirielFight) -> list[Pair]:
    """Who can attack their target now, in the order of the first strike."""
    order = fight.scene.strike_order
    pairs = [
        (each, target)
        for each, target in _intentions(fight)
        if in_reach(rules, fight, each, target) and not has_run(rules, each.stats)
    ]
    return sorted(pairs, key=lambda p: order.index(p[0].id) if p[0].id in order else len(order))


def acting_in(rules: ChannelRules, fight: TirielFight, phase: str) -> list[TirielFighter]:
    """Those who have something to do in this phase."""
    if phase == ATTACK_PHASE:
        return [attacker for attacker, _ in _ready(rules, fight)]
    return _able(fight)


def roll_first_strike(ctx: RuleContext, fight: TirielFight) -> None:
    """The hidden roll against nobody: their victim's roll would give them away."""
    ready = [pair for pair in _ready(ctx.rules, fight) if not pair[0].hidden]
    attackers = {attacker.id for attacker, _ in ready}
    opposed = {each.id for pair in ready if pair[1].id in attackers for each in pair}
    rollers = [each for each in fight.fighters if each.id in opposed]
    if not rollers:
        return
    entrants = [(str(each.id), quickness(each)) for each in rollers]
    ranked = rank_by_rolling(ctx.dice, ctx.rules.get(DEXTERITY_DICE), entrants)
    fight.scene.strike_order = [rollers[index].id for index, _ in ranked]
    results = (result(rollers[index], totals) for index, totals in ranked)
    ctx.report.add(say("first.order", order=commas(results)), FIRST_STRIKE)
    ctx.report.public_fact(order=[rollers[index].name for index, _ in ranked])


def rank_by_rolling(
    dice: Dice, expression: str, entrants: Sequence[tuple[str, int]]
) -> list[tuple[int, list[int]]]:
    """Each entrant's position in the list and their totals, highest first. Ties roll again."""
    totals: list[list[int]] = [[] for _ in entrants]
    rolling = list(range(len(entrants)))
    for _ in range(1 + MOST_TIEBREAKS):
        for index in rolling:
            name, bonus = entrants[index]
            totals[index].append(roll(expression, dice, purpose=f"dexterity {name}").total + bonus)
        rolling = [index for index in rolling if totals.count(totals[index]) > 1]
    return sorted(enumerate(totals), key=lambda entry: entry[1], reverse=True)


def result(who: Value, totals: Sequence[int]) -> Value:
    again = say("first.again", totals=commas(totals[1:])) if totals[1:] else ""
    return Joined((say("first.result", who=who, total=totals[0]), again))


def quicker_and_waiting(fight: TirielFight, attacker: TirielFighter) -> list[TirielFighter]:
    """Those who won the first strike against this attacker and have not struck yet."""
    order = fight.scene.strike_order
    ahead = order[: order.index(attacker.id)] if attacker.id in order else []
    return [
        each
        for each, target in _intentions(fight)
        if each.id in ahead and target is attacker and not each.stats.has_attacked
    ]


def report_phase(ctx: RuleContext, fight: TirielFight, phase: str) -> None:
    report = ctx.report
    hint = "move_without_map" if phase == MOVE_PHASE and fight.board is None else phase
    report.add(say(f"phase.hint.{hint}"), PHASES)
    if phase == TARGET_PHASE:
        shown = sorted((p for p in _intentions(fight) if not p[0].hidden), key=lambda p: p[1].id)
        aims = [
            say("pair", who=commas(attacker for attacker, _ in pairs), target=target)
            for target, pairs in groupby(shown, key=lambda pair: pair[1])
        ]
        report.working(dots(aims), audience=EVERYONE)
    elif phase == ATTACK_PHASE:
        roll_first_strike(ctx, fight)


def phase_buttons(rules: ChannelRules, fight: TirielFight, phase: str) -> list[Button]:
    """They stand under a public message, so the hidden have none."""
    if phase == TARGET_PHASE:
        return list(_target_buttons(fight))
    if phase == MOVE_PHASE:
        return list(_move_buttons(fight))
    strikes = [
        (say("pair", who=attacker, target=target), _strike(fight, attacker, target))
        for attacker, target in _ready(rules, fight)
        if not attacker.hidden and not attacker.stats.has_attacked
    ]
    buttons = [Button(*each, style="main", this_turn=True) for each in strikes[:MOST_BUTTONS]]
    return [*buttons, _menu(say("button.more_attacks"), strikes[MOST_BUTTONS:])]


def _strike(fight: TirielFight, attacker: TirielFighter, target: TirielFighter) -> Action:
    """With the usual weapon if it reaches, else with the first that does."""
    stats = attacker.stats
    distance = (fight.board and fight.board.distance_between(attacker.id, target.id)) or MELEE
    reaching = [name for name, weapon in stats.weapons.items() if weapon.range >= distance]
    if reaching and (stats.attack is None or stats.range < distance):
        return string_action("tiriel attack", als=attacker, ziel=target, waffe=reaching[0])
    return string_action("tiriel attack", als=attacker, ziel=target)


def _menu(label: Value, choices: Sequence[tuple[Value, Action]]) -> Button:
    return Button(label, choices=tuple(choices[:MOST_CHOICES]), this_turn=True, repeatable=True)


def _target_buttons(fight: TirielFight) -> Iterator[Button]:
    shown = [each for each in _able(fight) if not each.hidden]
    wanted = {t.id: t for each in shown if each.player for t in _open_targets(fight, each)}
    own = [(target, string_action("tiriel target", ziel=target)) for target in wanted.values()]
    yield _menu(say("button.my_target"), own)
    pairs = [(a, target) for a in shown if not a.player for target in _open_targets(fight, a)]
    gms = [
        (say("pair", who=a, target=target), string_action("tiriel target", als=a, ziel=target))
        for a, target in pairs
    ]
    yield _menu(say("button.gm_targets"), gms)


def _move_buttons(fight: TirielFight) -> Iterator[Button]:
    def button(label: Value, pace: str) -> Button:
        return Button(label, string_action(f"tiriel move {pace}"), this_turn=True, repeatable=True)

    if fight.board:
        yield button(say("button.advance"), "calm")
        yield button(say("button.hurry", penalty=HASTE_PENALTY), "hasty")
        yield button(say("button.run"), "full")
        return
    shown = [each for each in _able(fight) if not each.hidden and each.stats.speed is not None]
    for pace in ("hasty", "full"):
        choices = [(each, string_action(f"tiriel move {pace}", als=each)) for each in shown]
        yield _menu(say(f"button.who_{pace}", penalty=HASTE_PENALTY), choices)
