"""Darkness: the scene's, what lights take from it, and what is left for a pair of eyes."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

from bot.arguments import Choice, Number
from bot.combat.lights import brightest_light, thickest_mist
from bot.combat.modifiers import Modifier
from bot.combat.rules import ChannelRules, Setting, Table
from bot.rulesets.dsa.arguments import SightArgs
from bot.rulesets.dsa.kinds import BLACK
from bot.rulesets.dsa.rolls import divide, harder
from bot.rulesets.dsa.rules import BRIGHTER_LAMPS, DARK_SIGHT, DARKNESS_PENALTIES, LIGHT_AND_FOG
from bot.rulesets.dsa.sheet.abilities import Ability, has
from bot.rulesets.dsa.sheet.gear import Name
from bot.rulesets.dsa.situation import Situation, open_board
from bot.rulesets.dsa.state import Lighting, Stats
from bot.rulesets.dsa.wording import say

FOG_ADDS = Setting(
    say,
    "dsa.nebel dsa.fog",
    Choice({"summe sum": True, "maximum": False}),
    True,
    rule=LIGHT_AND_FOG,
)
SIGHT_AT_NIGHT = Setting(say, "dsa.sicht-nachts dsa.night-sight", Number(1, 99), 3, assumed=True)

#: From the darkness of a full moon on, the map shows night.
NIGHT = 6
#: Without DSA-63: from this darkness on, this much on both AT and PA.
_BASE_MELEE = ((13, 8), (10, 5), (6, 3), (0, 0))
Use = Literal["at", "pa", "fk"]


class Lamp(Struct, frozen=True):
    name: Name
    listed: Annotated[float, Meta(ge=0, le=70)]
    english: str = ""

    def brightness(self, rules: ChannelRules) -> int:
        return int(self.listed * (4 if rules.on(BRIGHTER_LAMPS) else 3) / 3 + 0.5)


LAMPS = Table(say, "dsa.lights", Lamp, "lights.csv")


def lamps_by_name(rules: ChannelRules) -> list[tuple[str, Lamp]]:
    lamps = rules.rows(LAMPS)
    return [(name, lamp) for lamp in lamps for name in (lamp.name, lamp.english) if name]


def darkness(rules: ChannelRules, lighting: Lighting) -> int:
    unlit = max(0, lighting.ambient + lighting.shadow - min(BLACK, lighting.light))
    layers = (unlit, lighting.obstruction)
    return min(BLACK, sum(layers) if rules.get(FOG_ADDS) else max(layers))


def sight_of(stats: Stats) -> Ability | None:
    kinds = (Ability.NIGHT_SIGHT, Ability.DUSK_SIGHT, Ability.NIGHT_BLIND)
    return next((each for each in kinds if has(stats, each)), None)


def as_seen(rules: ChannelRules, dark: int, sight: Ability | None) -> int:
    if sight is Ability.NIGHT_BLIND:
        return min(BLACK, 2 * dark)
    if sight is None or (dark == BLACK and not rules.on(DARK_SIGHT)):
        return dark
    return divide(dark, 4 if sight is Ability.NIGHT_SIGHT else 2)


def cells_seen_at_night(rules: ChannelRules, stats: Stats) -> int:
    """Eyes that halve the darkness see twice as far, and so on."""
    factors = {Ability.NIGHT_SIGHT: 4, Ability.DUSK_SIGHT: 2, Ability.NIGHT_BLIND: 0.5}
    sight = sight_of(stats)
    return max(1, int(rules.get(SIGHT_AT_NIGHT) * (factors[sight] if sight else 1)))


def penalty(rules: ChannelRules, dark: int, use: Use) -> int:
    if use == "fk":
        return dark
    if not rules.on(DARKNESS_PENALTIES):
        return next(amount for least, amount in _BASE_MELEE if dark >= least)
    return divide(dark, 2, down=use == "at")


def is_beyond_light(situation: Situation, paces: float | None) -> bool:
    """The scene's light has no place, so it is taken to be with whoever looks."""
    lighting = situation.scene.lighting
    matters = lighting.light and lighting.ambient + lighting.shadow
    return bool(matters) and paces is not None and paces > lighting.light


def _lighting_at_target(situation: Situation, paces: float | None) -> Lighting:
    """The lighting where the opponent is, since that is where one looks."""
    lighting, seen = situation.scene.lighting, situation.opponent or situation.actor
    if is_beyond_light(situation, situation.paces if paces is None else paces):
        lighting = structs.replace(lighting, light=0)
    board = open_board(situation.fight, situation.actor, situation.opponent)
    token = board.tokens.get(seen.id) if board else None
    if board is None or token is None:
        return lighting
    if board.mists:
        start, end = board.ends_between(situation.actor.id, seen.id) or (token.cell, token.cell)
        between = board.line(start, end).cells if start != end else ()
        mist = thickest_mist(board, [start, *between, end])
        lighting = structs.replace(lighting, obstruction=max(mist, lighting.obstruction))
    lamp = brightest_light(board, token)
    if lamp is None or lamp.brightness <= lighting.light:
        return lighting
    return structs.replace(lighting, light=lamp.brightness)


def darkness_modifier(
    situation: Situation, args: SightArgs, use: Use, paces: float | None = None
) -> Modifier:
    """`paces` is the distance to the target, where it is not the map's."""
    rules, typed = situation.rules, args.darkness
    lighting = _lighting_at_target(situation, paces)
    dark = darkness(rules, lighting) if typed is None else min(BLACK, typed)
    if not dark:
        return harder(0, "")
    sight = args.sight or sight_of(situation.stats)
    seen = as_seen(rules, dark, sight)
    amount = penalty(rules, seen, use)
    if use != "fk" and amount > 2 and has(situation.stats, Ability.BLIND_FIGHTING):
        amount, sight = 2, Ability.BLIND_FIGHTING
    if sight:
        return harder(amount, say("why.darkness_with", dark=dark, sight=sight.value), DARK_SIGHT)
    return harder(amount, say("why.darkness", dark=dark), DARKNESS_PENALTIES)
