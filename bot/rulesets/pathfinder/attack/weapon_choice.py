"""Which of a sheet's weapons an attack is made with, and what typed values change of them."""

import re
from collections.abc import Iterator, Sequence

from msgspec import structs

from bot.arguments import Word, find, fold, not_found, pick
from bot.arguments.binding import signature_of
from bot.arguments.names import find_translated, join_words
from bot.arguments.params import ParamRole
from bot.combat.typed_numbers import as_modifier, check_doubled, report_replaced
from bot.framework import CommandContext
from bot.rulesets.pathfinder.arguments import AttackArgs, FullAttackArgs
from bot.rulesets.pathfinder.attack.situation import is_charge
from bot.rulesets.pathfinder.body import conditions
from bot.rulesets.pathfinder.game import GAME
from bot.rulesets.pathfinder.sheet import PathfinderFighter
from bot.rulesets.pathfinder.weapons import Weapon, full_attack_with, with_critical, with_damage
from bot.rulesets.pathfinder.wording import say
from bot.wording import Refusal

MOST_WORDS = 6
NO_ALLY = ("keiner", "none", "aus", "off")
_ATTACK_DIE = re.compile(r"1d20(?![0-9])")

Named = Sequence[tuple[str, Weapon]]


def weapons_for(
    ctx: CommandContext, args: AttackArgs, actor: PathfinderFighter | None
) -> list[Weapon]:
    if args.damage and _ATTACK_DIE.match(args.damage):
        raise Refusal(say("attack.only_the_bonus"))
    owned = actor.stats.weapons if actor else []
    chosen = _named_weapons(ctx, [*args.weapons, *args.names], owned)
    if not chosen:
        # Whoever names an ally or says `fern` means their bow, even if the sword comes first.
        is_shot = args.ranged or args.deadly_aim or _is_shot(args)
        is_blow = is_charge(args) or args.opportunity or args.power_attack
        fitting = (each for each in owned if (is_shot if each.ranged else is_blow))
        chosen = [*fitting, *owned, Weapon()][:1]
    if actor and len(chosen) == 1 and chosen[0].bonuses:
        _compare_with_sheet(ctx, args, actor, chosen[0].bonuses)
    if isinstance(args, FullAttackArgs) and len(chosen) == 1 and not (args.bonuses or args.damage):
        chosen = full_attack_with(chosen[0], owned)
    weapons = [_as_typed(args, weapon) for weapon in chosen]
    if actor and conditions.BROKEN in conditions.counting(ctx.rules, actor):
        weapons = [with_critical(each, (Weapon().threat, Weapon().multiplier)) for each in weapons]
    if is_charge(args) and (len(weapons) > 1 or len(weapons[0].bonuses) > 1 or weapons[0].ranged):
        raise Refusal(say("charge.one_blow"))
    return weapons


def _compare_with_sheet(
    ctx: CommandContext, args: AttackArgs, actor: PathfinderFighter, stored: Sequence[int]
) -> None:
    """Point out a typed number that may have been meant otherwise."""
    if not args.bonuses:
        check_doubled(ctx.report, actor, args, stored[0])
    elif len(args.bonuses) == 1 and (typed := args.bonuses[0]) != stored[0]:
        restored = stored if isinstance(args, FullAttackArgs) else stored[:1]
        added = as_modifier(args, typed, bonuses=restored)
        report_replaced(ctx.report, actor, typed, stored[0], added)


def _as_typed(args: AttackArgs, weapon: Weapon) -> Weapon:
    """The weapon with typed values in place of its own."""
    own = weapon.full_bonuses if isinstance(args, FullAttackArgs) else weapon.bonuses[:1]
    weapon = with_damage(weapon, args.damage) if args.damage else weapon
    return structs.replace(
        with_critical(weapon, args.critical) if args.critical else weapon,
        bonuses=list(args.bonuses or own),
        ranged=args.ranged if args.typed("ranged") else weapon.ranged or _is_shot(args),
        range_increment=args.increment or weapon.range_increment,
        confirm=weapon.confirm if args.confirm is None else args.confirm,
        qualities=[*weapon.qualities, *args.qualities],
        energy=weapon.energy if args.extra else args.energy or weapon.energy,
        touch=args.touch if args.typed("touch") else weapon.touch,
    )


def _is_shot(args: AttackArgs) -> bool:
    return names_allies(args) or bool(args.increment or args.distance)


def names_allies(args: AttackArgs) -> bool:
    return any(fold(word.text) not in NO_ALLY for word in args.allies or ())


def _named_weapons(
    ctx: CommandContext, words: Sequence[Word], owned: Sequence[Weapon]
) -> list[Weapon]:
    named = [(weapon.name, weapon) for weapon in owned if weapon.name]
    return [_weapon(ctx, name, named) for name in _names(_latest(ctx, words), named)]


def weapon_words(ctx: CommandContext) -> list[str]:
    weapons = (weapon for each in ctx.fighters.controlled(GAME) for weapon in each.stats.weapons)
    return [word for weapon in weapons for word in weapon.name.split()]


def _weapon(ctx: CommandContext, name: Word, named: Named) -> Weapon:
    if find_translated(name.text, named):
        return pick(name, named, say("what.weapon"))
    if ctx.macro(name.text):
        raise Refusal(say("macro_needs_key", name=name.text), name)
    flags = signature_of(type(ctx.args)).names(ParamRole.FLAG)
    raise not_found(name, [*dict(named), *ctx.fighters.names(), *flags], say("what.name"))


def _latest(ctx: CommandContext, words: Sequence[Word]) -> Sequence[Word]:
    """What a `/fix` names takes the place of what was named before."""
    for text in reversed(ctx.texts):
        if typed := [word for word in words if word.source == text]:
            return typed
    return words


def _names(words: Sequence[Word], named: Named) -> Iterator[Word]:
    """Commas part names, and a name takes as many words as still fit a weapon."""
    parts = [
        structs.replace(word, text=part)
        for word in words
        for part in ([word.text] if word.quoted else word.text.split(","))
        if part
    ]
    while parts:
        lengths = range(min(len(parts), MOST_WORDS), 1, -1)
        length = next((n for n in lengths if find(join_words(parts[:n]).text, named)), 1)
        yield join_words(parts[:length])
        parts = parts[length:]
