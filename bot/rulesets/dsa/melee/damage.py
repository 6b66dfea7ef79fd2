"""TP: the weapon's dice, the attack's quality, and what manoeuvres add."""

from dataclasses import dataclass

from bot.arguments import Choice
from bot.combat.context import RuleContext
from bot.combat.modifiers import Modifier, total
from bot.combat.rules import ChannelRules, Setting
from bot.combat.secrecy import who_sees_stats
from bot.dice import Dice, roll
from bot.rulesets.dsa.rules import CRITICAL_HIT, LUCKY_HIT
from bot.rulesets.dsa.state import Damage, DsaFighter, Quality
from bot.rulesets.dsa.wording import say
from bot.wording import Refusal, Restricted, Value, dots

DOUBLES_ALL = Setting(
    say,
    "dsa.kritisch dsa.critical",
    Choice({"waffe weapon": False, "alles all": True}),
    False,
    rule=CRITICAL_HIT,
)


@dataclass(frozen=True, slots=True)
class DamageTerms:
    damage: Damage
    doubles_all: bool
    lucky_die: bool

    @classmethod
    def of(cls, rules: ChannelRules, damage: Damage) -> "DamageTerms":
        is_lucky = damage.quality is Quality.LUCKY and rules.on(LUCKY_HIT)
        return cls(damage, rules.get(DOUBLES_ALL), is_lucky)


@dataclass(frozen=True, slots=True)
class DamageResult:
    tp: int
    dice: Value
    steps: tuple[Modifier, ...]


def decide_damage(terms: DamageTerms, dice: Dice) -> DamageResult:
    damage = terms.damage
    rolled = roll(damage.dice or "0", dice, purpose="damage", half_up=True)
    steps: list[Modifier] = []

    def so_far() -> int:
        return rolled.total + total(steps)

    def double_if_critical() -> None:
        if damage.quality is Quality.CRITICAL:
            steps.append(Modifier(max(0, so_far()), say("why.critical"), CRITICAL_HIT))

    steps.append(Modifier(so_far() * (damage.weapon_factor - 1), say("why.times", n=2)))
    if not terms.doubles_all:
        double_if_critical()
    if terms.lucky_die:
        steps.append(Modifier(dice.die(6, "lucky damage"), say("why.lucky"), LUCKY_HIT))
    steps += [Modifier(amount, say(f"why.{name}")) for name, amount in damage.bonuses.items()]
    if terms.doubles_all:
        double_if_critical()
    steps.append(Modifier(so_far() * (damage.factor - 1), say("why.times", n=damage.factor)))
    if damage.is_halved:
        steps.append(Modifier(-(max(0, so_far()) // 2), say("why.half_damage")))
    return DamageResult(max(0, so_far()), rolled.workings, tuple(steps))


def damage_total(terms: DamageTerms, dice: Dice) -> int:
    return decide_damage(terms, dice).tp


class _TopFaces(Dice):
    def roll(self, count: int, sides: int, purpose: str, lowest: int = 1) -> list[int]:
        return [lowest + sides - 1] * count


def can_reach(rules: ChannelRules, damage: Damage, tp: int) -> bool:
    try:
        return bool(damage.dice) and damage_total(DamageTerms.of(rules, damage), _TopFaces()) >= tp
    except Refusal:  # Dice that explode have no top.
        return True


def roll_tp(ctx: RuleContext, attacker: DsaFighter | None, damage: Damage) -> tuple[int, Value]:
    """The TP, and their line. The total is felt by all; how it came about is the attacker's."""
    seen = who_sees_stats(attacker)
    dealt = decide_damage(DamageTerms.of(ctx.rules, damage), ctx.dice.seen_by(seen))
    steps = ctx.report.modifiers(dealt.steps, seen)
    has_steps = any(step.amount for step in dealt.steps)
    how = Restricted(
        say("damage.and", dice=dealt.dice, steps=steps) if has_steps else dealt.dice, seen
    )
    ctx.report.public_fact(tp=dealt.tp)
    return dealt.tp, dots((say("damage.stun" if damage.stuns else "damage.tp", tp=dealt.tp), how))
