"""From what was typed, the sheets and the map to attacks that are ready to be rolled."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from msgspec import structs

from bot.arguments import (
    DICE,
    WORD,
    Arguments,
    Several,
    flag,
    fold,
    modifiers,
    option,
    positional,
    words,
)
from bot.arguments.params import Param
from bot.combat.modifiers import Modifier, circumstances, effects_on, total
from bot.combat.rules import Rule
from bot.framework import CommandContext
from bot.rulesets.pathfinder import d20
from bot.rulesets.pathfinder.attack_roll import NEW_DIE, AttackNumbers
from bot.rulesets.pathfinder.game import GAME
from bot.rulesets.pathfinder.positions import Position, survey
from bot.rulesets.pathfinder.rules import IMPROVED, INTO_MELEE, PRECISE
from bot.rulesets.pathfinder.sheet import AC, ARMOR_CLASS, ATTACK, POINTS, Character, Stats
from bot.rulesets.pathfinder.weapon_names import named_weapons
from bot.rulesets.pathfinder.weapons import BONUSES, CRITICAL, MOST_ATTACKS, Weapon, with_critical
from bot.rulesets.pathfinder.wording import say
from bot.wording import EVERYONE, Audience, Refusal

INTO_MELEE_PENALTY = -4
FLANKING_BONUS = 2
COVER_BONUS = 4
_ATTACK_DIE = re.compile(r"1d20(?![0-9])")
NOBODY = ("keiner", "none", "aus", "off")


class Attack(Arguments):
    bonuses = positional("bonus", BONUSES)
    damage = positional("schaden damage", DICE)
    names = words("waffe+ziel weapon+target")
    weapons = option("waffe weapon", Several(WORD, most=MOST_ATTACKS), ())
    situation = modifiers()
    armor_class = option("rk ac", ARMOR_CLASS)
    critical = option("krit crit", CRITICAL)
    extra = option("zusatz extra", DICE)
    reduction = option("sr dr", POINTS)
    allies = option("verbündeter ally verbündete allies", Several(WORD, most=20))
    ranged = flag("fern ranged fernkampf")
    precise = flag("scharfschütze precise")
    improved = flag("verbessert improved")
    flanking = flag("zange flanking flanke flank")
    cover = flag("deckung cover")
    touch = flag("berührung touch")
    flat_footed = flag("falscherfuß flatfooted")


@dataclass(frozen=True)
class Defender:
    fighter: Character | None
    base: int | None
    modifiers: Sequence[Modifier] = ()
    #: Who may know its armor class.
    audience: Audience = EVERYONE

    @property
    def armor_class(self) -> int | None:
        return None if self.base is None else self.base + total(self.modifiers)


@dataclass(frozen=True)
class Swing:
    """One attack on one target."""

    weapon: Weapon
    check: AttackNumbers
    target: Defender
    #: In melee with the target, whether or not a miss endangers them.
    allies: Sequence[Defender] = ()
    #: The feat that changed a shot into melee.
    feat: Rule | None = None


def plan(
    ctx: CommandContext,
    args: Attack,
    actor: Character | None,
    target: Character | None,
    weapons: Sequence[Weapon],
) -> list[Swing]:
    position = survey(ctx.rules, ctx.fight.running(GAME), actor, target)
    if target and position.is_behind_wall:
        ctx.forbid(say("attack.wall", target=target))
    elif target and not position.is_in_reach and not all(weapon.ranged for weapon in weapons):
        ctx.forbid(say("attack.out_of_reach", target=target))
    swings: list[Swing] = []
    for weapon in weapons:
        allies = _allies(ctx, args, position, (actor, target)) if weapon.ranged else []
        bonuses: Sequence[int | None] = weapon.bonuses
        for bonus in bonuses or [None]:
            first, typed = d20.bonus_and_rest(bonus, args.situation, weapon.title)
            steps = [first, *circumstances(actor, typed, ATTACK)]
            steps += _flanking(args, weapon, position)
            defender = _target(args, target, position)
            test = d20.Test(steps, defender.armor_class, twenty_succeeds=True, one_fails=True)
            swing = Swing(
                weapon, AttackNumbers(len(swings) + 1, test, weapon.threat), defender, allies
            )
            swings.append(_into_melee(ctx, args, actor, swing) if allies else swing)
    if len(swings) > MOST_ATTACKS:
        raise Refusal(say("attack.too_many", most=MOST_ATTACKS))
    return swings


def choose_weapons(
    ctx: CommandContext, args: Attack, actor: Character | None, *, full: bool
) -> list[Weapon]:
    if args.damage and _ATTACK_DIE.match(args.damage):
        raise Refusal(say("attack.only_the_bonus"))
    owned = actor.stats.weapons if actor else []
    chosen = named_weapons(ctx, [*args.weapons, *args.names], owned)
    if not chosen:
        # Whoever names an ally or says `fern` means their bow, even if the sword comes first.
        is_shot = args.ranged or _names_allies(args)
        chosen = [*(each for each in owned if each.ranged and is_shot), *owned, Weapon()][:1]
    return [_as_typed(args, weapon, full=full) for weapon in chosen]


def _as_typed(args: Attack, weapon: Weapon, *, full: bool) -> Weapon:
    return structs.replace(
        with_critical(weapon, args.critical) if args.critical else weapon,
        bonuses=list(args.bonuses or weapon.bonuses[: None if full else 1]),
        damage=args.damage or weapon.damage,
        ranged=args.ranged if args.typed("ranged") else weapon.ranged or _names_allies(args),
    )


def _names_allies(args: Attack) -> bool:
    return any(fold(word.text) not in NOBODY for word in args.allies or ())


def _flanking(args: Attack, weapon: Weapon, position: Position) -> list[Modifier]:
    if weapon.ranged:
        return []
    if args.typed("flanking"):
        return [Modifier(FLANKING_BONUS, say("modifier.flanking"))] if args.flanking else []
    ally = position.flanker
    return [Modifier(FLANKING_BONUS, say("modifier.flanking_with", ally=ally))] if ally else []


def _target(args: Attack, target: Character | None, position: Position) -> Defender:
    """A typed armor class is final, but for cover that is typed as well."""
    cover = [Modifier(COVER_BONUS, say("modifier.cover"))]
    if args.armor_class is not None or target is None:
        return Defender(target, args.armor_class, cover if args.cover else ())
    has_cover = args.cover if args.typed("cover") else position.has_cover
    steps = [*effects_on(target, AC), *(cover if has_cover else ())]
    base = _stored_armor_class(target.stats, touch=args.touch, flat_footed=args.flat_footed)
    return Defender(target, base, steps, target.stats_visible_to)


def _stored_armor_class(stats: Stats, *, touch: bool, flat_footed: bool = False) -> int | None:
    if not touch:
        return stats.flat_footed_ac if flat_footed else stats.armor_class
    if not flat_footed:
        return stats.touch_ac
    if stats.armor_class is None or stats.touch_ac is None or stats.flat_footed_ac is None:
        return None
    return stats.touch_ac - (stats.armor_class - stats.flat_footed_ac)


def _allies(
    ctx: CommandContext, args: Attack, position: Position, parties: Sequence[Character | None]
) -> list[Defender]:
    if args.allies is None:
        return [_ally(args, fighter) for fighter in position.engaged]
    fight, allies = ctx.fight.running(GAME), []
    for word in (word for word in args.allies if fold(word.text) not in NOBODY):
        if fight is None or not any(map(str.isalpha, word.text)):
            allies.append(Defender(None, ARMOR_CLASS.read(word)))
        elif (fighter := ctx.fighters.named(fight, word)) in parties:
            raise Refusal(say("attack.no_bystander", who=fighter), word)
        else:
            allies.append(_ally(args, fighter))
    return allies


def _ally(args: Attack, fighter: Character) -> Defender:
    base = _stored_armor_class(fighter.stats, touch=args.touch)
    return Defender(fighter, base, effects_on(fighter, AC), fighter.stats_visible_to)


def _into_melee(ctx: CommandContext, args: Attack, actor: Character | None, swing: Swing) -> Swing:
    stats = actor.stats if actor else Stats()
    is_precise = args.precise if args.typed("precise") else stats.precise_shot
    is_improved = args.improved if args.typed("improved") else stats.improved_precise_shot
    is_on, test = ctx.rules.on(INTO_MELEE), swing.check.test
    penalty = Modifier(INTO_MELEE_PENALTY, say("modifier.melee"), INTO_MELEE if is_on else None)
    hampered = replace(test, modifiers=[*test.modifiers, penalty])
    endangered = swing.allies if is_on and not is_improved else ()
    for ally in endangered:
        if ally.fighter and ally.base is None:
            raise Refusal(say("attack.ally_ac_missing", who=ally.fighter))
    check = replace(
        swing.check,
        test=test if is_precise or is_improved else hampered,
        strays=[replace(hampered, difficulty=ally.armor_class) for ally in endangered],
        strays_roll_anew=ctx.rules.get(NEW_DIE),
    )
    feat = IMPROVED if is_improved else PRECISE if is_precise else None
    return replace(swing, check=check, feat=feat)


def idle_options(args: Attack, swings: Sequence[Swing]) -> list[Sequence[str]]:
    """The names of typed options that have no bearing on these attacks."""
    into_melee = any(swing.allies for swing in swings)
    deals_damage = any(swing.weapon.damage for swing in swings)
    reads_sheet = args.armor_class is None and any(swing.target.fighter for swing in swings)
    idle: dict[Param[Any], object] = {
        Attack.allies: _names_allies(args) and not into_melee,
        Attack.precise: args.precise and not into_melee,
        Attack.improved: args.improved and not into_melee,
        Attack.flanking: args.flanking and all(swing.weapon.ranged for swing in swings),
        Attack.extra: args.extra and not deals_damage,
        Attack.reduction: args.reduction is not None and not deals_damage,
        Attack.touch: args.touch and not reads_sheet,
        Attack.flat_footed: args.flat_footed and not reads_sheet,
    }
    return [param.names for param, is_idle in idle.items() if is_idle]
