"""Initiative is derived each time from its parts, so that each can come and go by itself."""

from collections import Counter

from bot.combat.context import RuleContext
from bot.combat.fight import INITIATIVE, NOT_FIGHTING
from bot.combat.modifiers import Modifier, total
from bot.combat.rules import ChannelRules, Rule
from bot.rulesets.dsa.body import wounds
from bot.rulesets.dsa.rolls import divide
from bot.rulesets.dsa.rules import BASE, FORMULA, OTHER_CHANGES, SHIELD_BURDEN
from bot.rulesets.dsa.sheet import gear, values
from bot.rulesets.dsa.sheet.abilities import Ability, has
from bot.rulesets.dsa.situation import about
from bot.rulesets.dsa.state import Combat, Combatant, Stats
from bot.rulesets.dsa.wording import say
from bot.wording import GM_ONLY, Joined, Value


def _base(stats: Stats) -> int:
    return 0 if stats.bout.ini_without_base else values.ini_base(stats) or 0


def _parts(rules: ChannelRules, fighter: Combatant) -> list[Modifier]:
    """All that is added to the INI-Basis, but for the die."""
    stats, bout = fighter.stats, fighter.stats.bout
    wounded = wounds.wound_loss(rules, stats, lambda row: row.ini_base) + bout.ini_lost_to_wounds
    parts = [Modifier(_base(stats) * bout.hasted, "Axxeleratus")]
    if not bout.surprised:
        burden = values.be(rules, stats)
        burden = divide(burden, 2) if has(stats, Ability.ARMOUR_3) else burden
        held = (gear.main_weapon(stats), gear.second_weapon(stats), gear.held_shield(stats))
        shield_rule = SHIELD_BURDEN if values.shield_be(rules, stats) else None
        parts += [
            Modifier(-burden, "BE", shield_rule),
            Modifier(sum(item.ini for item in held if item), say("why.weapon_ini")),
        ]
    parts += [Modifier(-wounded, say("why.wounds")), Modifier(bout.ini_shift, say("why.so_far"))]
    return parts + [Modifier(n, name, OTHER_CHANGES) for name, n in fighter.modifiers(INITIATIVE)]


def current(rules: ChannelRules, fighter: Combatant) -> int:
    """`fighter.initiative` holds only what a typed value has put on top."""
    bout = fighter.stats.bout
    die = 0 if bout.surprised else bout.ini_die
    return fighter.base_initiative + _base(fighter.stats) + total(_parts(rules, fighter)) + die


def dice_count(stats: Stats) -> int:
    return 2 if has(stats, Ability.BLADE_DANCER) else 1


def start_over(fighter: Combatant, die: int) -> None:
    bout = fighter.stats.bout
    fighter.base_initiative, bout.ini_die, bout.ini_shift = 0, die, 0
    bout.ini_without_base = values.ini_base(fighter.stats) is None


def roll(ctx: RuleContext, fighter: Combatant) -> None:
    stats, bout, report = fighter.stats, fighter.stats.bout, ctx.report
    count = dice_count(stats)
    thrown = ctx.dice_of(fighter).throw(count, 6, f"initiative {fighter.id}")
    start_over(fighter, thrown.total)
    steps = report.steps(_parts(ctx.rules, fighter), fighter.stats_visible_to)
    key = "ini.surprised" if bout.surprised else "ini.sum"
    now = current(ctx.rules, fighter)
    start = Joined((say("ini.base", base=_base(stats)), steps))
    line = say(key, start=start, count=count, faces=thrown, ini=now)
    report.working(line, BASE, FORMULA, audience=fighter.stats_visible_to)
    if bout.ini_without_base:
        report.warn(say("ini.no_base"), audience=fighter.stats_visible_to)
    elif stats.ini_base is None and values.reflex_bonus(stats):
        values.warn_if_encumbered(ctx, fighter, Ability.REFLEXES.value)


def enter(fighter: Combatant) -> None:
    """A typed initiative is read as the die that would have given it."""
    stats = fighter.stats
    if (base := values.ini_base(stats)) is None:
        stats.bout.ini_without_base = True
    elif not stats.bout.surprised and abs(stats.bout.ini_die + fighter.base_initiative) < 999:
        stats.bout.ini_die += fighter.base_initiative
        fighter.base_initiative = 0
    fighter.tiebreak = [base or 0]


def shift(ctx: RuleContext, fighter: Combatant, amount: int, why: Value, *rules: Rule) -> None:
    """A temporary change, told to all who see the fighter: the order of turns is no secret."""
    bout = fighter.stats.bout
    bout.ini_shift = max(-999, min(999, bout.ini_shift + amount))
    now = current(ctx.rules, fighter)
    key = "ini.changes" if fighter.id == NOT_FIGHTING else "ini.changes_to"
    line = Joined((why, say(key, amount=amount, ini=now)), ", ")
    ctx.report.add(about(fighter, line), *rules, audience=fighter.visible_to)


def shake(ctx: RuleContext, fighter: Combatant, dice: int, why: Value, *rules: Rule) -> None:
    thrown = ctx.dice.seen_by(fighter.visible_to).throw(dice, 6, f"initiative loss {fighter.id}")
    shift(ctx, fighter, -thrown.total, say("ini.shaken", why=why, count=dice, faces=thrown), *rules)


def orient(rules: ChannelRules, fighter: Combatant) -> None:
    bout, before = fighter.stats.bout, current(rules, fighter)
    bout.ini_shift, bout.surprised = 0, False
    if not bout.ini_without_base:
        fighter.base_initiative, bout.ini_die = 0, max(bout.ini_die, 6 * dice_count(fighter.stats))
    bout.ini_shift = max(0, min(999, before - current(rules, fighter)))


def speed_bonus(rules: ChannelRules, fighter: Combatant) -> int:
    """From INI 21, 31 and 41: on the PA, and as further free actions."""
    if fighter.id == NOT_FIGHTING:
        return 0
    return max(0, min(3, (current(rules, fighter) - 11) // 10))


def break_ties(ctx: RuleContext, fight: Combat) -> None:
    """Equal INI goes to the higher INI-Basis, then to a die, which is rolled once and kept."""
    standing = Counter((current(ctx.rules, f), *f.tiebreak[:1]) for f in fight.fighters)
    for fighter in fight.fighters:
        is_tied = standing[current(ctx.rules, fighter), *fighter.tiebreak[:1]] > 1
        if is_tied and len(fighter.tiebreak) == 1 and fighter.tiebreak[0]:
            fighter.tiebreak.append(
                ctx.dice_of(fighter).seen_by(GM_ONLY).die(20, f"tie {fighter.id}")
            )
