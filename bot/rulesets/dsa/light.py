"""Darkness: the scene's, what lights take from it, and what is left for a pair of eyes."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

from bot.arguments import Arguments, Choice, Kind, Word, option, positional
from bot.combat.modifiers import Modifier
from bot.combat.rules import ChannelRules, Setting, Table
from bot.rulesets.dsa.kinds import DARKNESS
from bot.rulesets.dsa.rolls import divide, harder
from bot.rulesets.dsa.rules import (
    BRIGHTER,
    LAYERS,
    PENALTIES,
    SIGHT,
)
from bot.rulesets.dsa.sheet.abilities import Ability, has
from bot.rulesets.dsa.sheet.gear import Name
from bot.rulesets.dsa.situation import Situation, open_board
from bot.rulesets.dsa.state import Lighting, Stats
from bot.rulesets.dsa.wording import say
from bot.wording import Value

FOG_ADDS = Setting(
    say, "dsa.nebel dsa.fog", Choice({"summe sum": True, "maximum": False}), True, rule=LAYERS
)

BLACK = 16
#: Without DSA-63: from this darkness on, this much on both AT and PA.
_BASE_MELEE = ((13, 8), (10, 5), (6, 3), (0, 0))
Use = Literal["at", "pa", "fk"]
EYES = Choice(
    {
        "dämmerungssicht dusk-sight": Ability.DUSK_SIGHT,
        "nachtsicht night-sight": Ability.NIGHT_SIGHT,
        "nachtblind night-blind": Ability.NIGHT_BLIND,
    }
)


_SKIES = Choice(
    {
        "tag day": 0,
        "dämmerung dusk": 2,
        "vollmond full-moon": 6,
        "halbmond half-moon": 8,
        "sternenlicht starlight neumond": 10,
        "stockfinster pitch-dark": BLACK,
    }
)


class SkyKind(Kind[int]):
    """A darkness, as a number or by the name of the sky."""

    choices = _SKIES.choices

    def read(self, word: Word) -> int:
        return _SKIES.read(word) if word.text[:1].isalpha() else DARKNESS.read(word)

    def expected(self) -> Value:
        return say("kind.sky", names=_SKIES.expected())


class Seeing(Arguments):
    darkness = option("dunkel dark dunkelheit", SkyKind())
    sight = positional("sicht sight", EYES)


class Lamp(Struct, frozen=True):
    name: Name
    listed: Annotated[float, Meta(ge=0, le=70)]
    english: str = ""

    def brightness(self, rules: ChannelRules) -> int:
        return int(self.listed * (4 if rules.on(BRIGHTER) else 3) / 3 + 0.5)


LAMPS = Table(say, "dsa.lights", Lamp, "lights.csv")


def darkness(rules: ChannelRules, lighting: Lighting) -> int:
    unlit = max(0, lighting.ambient + lighting.shadow - min(BLACK, lighting.light))
    layers = (unlit, lighting.obstruction)
    return min(BLACK, sum(layers) if rules.get(FOG_ADDS) else max(layers))


def sight_of(stats: Stats) -> Ability | None:
    kinds: Sequence[Ability] = (Ability.NIGHT_SIGHT, Ability.DUSK_SIGHT, Ability.NIGHT_BLIND)
    return next((each for each in kinds if has(stats, each)), None)


def as_seen(rules: ChannelRules, dark: int, sight: Ability | None) -> int:
    if sight is Ability.NIGHT_BLIND:
        return min(BLACK, 2 * dark)
    if sight is None or (dark == BLACK and not rules.on(SIGHT)):
        return dark
    return divide(dark, 4 if sight is Ability.NIGHT_SIGHT else 2)


def penalty(rules: ChannelRules, dark: int, use: Use) -> int:
    if use == "fk":
        return dark
    if not rules.on(PENALTIES):
        return next(amount for least, amount in _BASE_MELEE if dark >= least)
    return divide(dark, 2, down=use == "at")


def _lighting_at_target(at: Situation) -> Lighting:
    """One looks at the opponent, so the light that falls on their cell counts."""
    lighting, board = at.scene.lighting, open_board(at.fight, at.actor, at.opponent)
    cell = board.cell_of((at.opponent or at.actor).id) if board else None
    lamp = board.brightest_light(cell) if board and cell else None
    if lamp is None or lamp.brightness <= lighting.light:
        return lighting
    return structs.replace(lighting, light=lamp.brightness)


def darkness_step(at: Situation, args: Seeing, use: Use) -> Modifier:
    typed = args.darkness
    dark = darkness(at.rules, _lighting_at_target(at)) if typed is None else min(BLACK, typed)
    sight = args.sight or sight_of(at.stats)
    seen = as_seen(at.rules, dark, sight)
    amount = penalty(at.rules, seen, use)
    if use != "fk" and amount > 2 and has(at.stats, Ability.BLIND_FIGHTING):
        amount, sight = 2, Ability.BLIND_FIGHTING
    if sight:
        return harder(amount, say("why.darkness_with", dark=dark, sight=sight.value), SIGHT)
    return harder(amount, say("why.darkness", dark=dark), PENALTIES)
