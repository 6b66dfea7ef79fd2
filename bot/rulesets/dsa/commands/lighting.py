"""`/dsa licht`: how dark it is."""

from collections.abc import Iterator

from bot.arguments import (
    WORD,
    Arguments,
    Number,
    Several,
    Word,
    find,
    flag,
    not_found,
    option,
    pick,
    positional,
)
from bot.combat.modifiers import Modifier
from bot.framework import CommandContext, command
from bot.rulesets.dsa import kinds, light
from bot.rulesets.dsa.arguments import EYES
from bot.rulesets.dsa.game import GAME
from bot.rulesets.dsa.kinds import DARKNESS
from bot.rulesets.dsa.rules import (
    BRIGHTER_LAMPS,
    CLOSE_LOOK,
    DARK_SIGHT,
    DARKNESS_PENALTIES,
    DARKNESS_SCALE,
    FLIM_FLAM,
    LIGHT_AND_FOG,
    LIGHT_RADIUS,
    STRONGEST_LIGHT,
)
from bot.rulesets.dsa.state import Lighting
from bot.rulesets.dsa.wording import say
from bot.wording import Joined, Refusal

_SOURCES = Several(DARKNESS, most=20)


class LightArgs(Arguments):
    ambient = positional("dunkel dark", kinds.SkyKind())
    sight = positional("sicht sight", EYES)
    lights = positional("licht light", Several(WORD, most=20))
    flim_flam = option("flimflam", Number(1, 49))
    cone = flag("kegel cone")
    shadows = option("finsternis shadow", _SOURCES, ())
    obstructions = option("nebel fog", _SOURCES, ())


def _brightness(ctx: CommandContext, word: Word) -> int:
    if word.text[:1].isdigit():
        if word.key is None:
            raise Refusal(say("light.bare_number"), word)
        return DARKNESS.read(word)
    named = light.lamps_by_name(ctx.rules)
    if word.key is None and not find(word.text, named):
        words = [*(name for name, _ in named), *kinds.SkyKind.choices, *EYES.choices]
        raise not_found(word, words, say("what.light"))
    lamp = pick(word, named, say("what.light"))
    brightness = lamp.brightness(ctx.rules)
    line = say("light.lamp", name=lamp.name, brightness=brightness)
    ctx.report.add(line, *ctx.rules.in_force(BRIGHTER_LAMPS))
    return brightness


def _lights(ctx: CommandContext, args: LightArgs) -> Iterator[int]:
    yield from (_brightness(ctx, word) for word in args.lights or ())
    if args.flim_flam:
        brightness = args.flim_flam * (2 if args.cone else 1)
        ctx.report.add(say("light.flim_flam", brightness=brightness), FLIM_FLAM)
        yield brightness
    elif args.cone:
        raise Refusal(say("light.cone_needs_spell"))


@command("dsa licht", LightArgs)
def set_light(ctx: CommandContext, args: LightArgs) -> None:
    report, rules, fight = ctx.report, ctx.rules, ctx.fight.running(GAME)
    sources = (args.shadows, tuple(_lights(ctx, args)), args.obstructions)
    lighting = Lighting(args.ambient or 0, *(max(each, default=0) for each in sources))
    is_asking = args.ambient is None and not any(sources)
    lighting = fight.scene.lighting if fight and is_asking else lighting
    dark = light.darkness(rules, lighting)
    seen = light.as_seen(rules, dark, sight := args.sight)
    at, pa, fk = light.penalty(rules, seen, "at"), light.penalty(rules, seen, "pa"), seen
    report.lead(say("light.result", dark=seen, at=at, pa=pa, fk=fk))
    report.cite(DARKNESS_SCALE, *rules.in_force(DARKNESS_PENALTIES))
    report.cite(*([STRONGEST_LIGHT] if any(len(each) > 1 for each in sources) else []))
    _report_layers(ctx, lighting, dark)
    if sight:
        report.add(say("light.sight", sight=sight.value, dark=dark, seen=seen), DARK_SIGHT)
    report.public_fact(darkness=seen, at=at, pa=pa, fk=fk)
    if fight and ctx.rights.is_gm and not is_asking:
        fight.scene.lighting = lighting
        report.add(say("light.stored"))
    elif not is_asking:
        report.add(say("light.not_stored"))


def _report_layers(ctx: CommandContext, lighting: Lighting, dark: int) -> None:
    lifted = min(kinds.BLACK, lighting.light, lighting.ambient + lighting.shadow)
    layers = (
        Modifier(lighting.shadow, say("light.shadow")),
        Modifier(-lifted, say("light.light", brightness=lighting.light)),
        Modifier(lighting.obstruction, say("light.obstruction")),
    )
    line = say(
        "light.layers",
        sum=Joined((lighting.ambient, ctx.report.modifiers(layers))),
        dark=dark,
    )
    ctx.report.add(line, LIGHT_AND_FOG)
    if lighting.light:
        ctx.report.add(say("light.radius", radius=lighting.light), LIGHT_RADIUS)
        ctx.report.cite(CLOSE_LOOK)
