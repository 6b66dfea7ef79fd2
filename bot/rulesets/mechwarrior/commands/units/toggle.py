"""`/mech toggle`: the switches of a weapon, which stay as they are set."""

from bot.arguments import Arguments, Choice, Number, flag, option, positional, words
from bot.combat.checks import about
from bot.framework import CommandContext, command
from bot.rulesets.mechwarrior.attacks import loadout
from bot.rulesets.mechwarrior.attacks.overload import overload_of
from bot.rulesets.mechwarrior.attacks.shot_modifiers import has_inhibitor
from bot.rulesets.mechwarrior.battle import SIMPLE_ACTION, require
from bot.rulesets.mechwarrior.commands.actors import battle_in, known_actor
from bot.rulesets.mechwarrior.commands.units import weapon_words
from bot.rulesets.mechwarrior.rules import GAUSS_SWITCH, PPC_INHIBITOR, PPC_OVERLOAD
from bot.rulesets.mechwarrior.sheets import anatomy, summary
from bot.rulesets.mechwarrior.state import Mount
from bot.rulesets.mechwarrior.weapons import Weapon, WeaponFamily
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Refusal, Value

POSITION = Choice({"an on ein": True, "aus off": False})


class ToggleArgs(Arguments):
    weapons = words("waffe weapon", help="weapon")
    origin = option("aus from", anatomy.LOCATION)
    overload = flag("überladen overload überladung", help="toggle_overload")
    inhibitor = flag("inhibitor inhibitor feldinhibitor")
    on = positional("stellung state", POSITION)
    delay = option("verzögerung delay", Number(0, 40))


def _switch(
    ctx: CommandContext, args: ToggleArgs, weapon: Weapon, mount: Mount
) -> tuple[Value, int]:
    """Says what it did, and how many actions that took."""
    if args.delay is not None:
        mount.delay = args.delay
        return say("toggle.delay", rounds=args.delay), 0
    if args.overload:
        overload_of(ctx.rules, weapon)
        ctx.report.cite(PPC_OVERLOAD)
        mount.overloaded = not mount.overloaded if args.on is None else args.on
        return say("mount.overloaded" if mount.overloaded else "toggle.not_overloaded"), 0
    is_gauss = weapon.family is WeaponFamily.GAUSS and not args.inhibitor
    if not (is_gauss or has_inhibitor(weapon)):
        raise Refusal(say("toggle.no_switch", weapon=weapon))
    require(ctx.rules, rule := GAUSS_SWITCH if is_gauss else PPC_INHIBITOR)
    ctx.report.cite(rule)
    mount.switched_off = not (mount.switched_off if args.on is None else args.on)
    on, off = ("toggle.on", "mount.off") if is_gauss else ("toggle.inhibited", "mount.uninhibited")
    return say(off if mount.switched_off else on), SIMPLE_ACTION


@command("mech toggle", ToggleArgs)
def toggle(ctx: CommandContext, args: ToggleArgs) -> None:
    if args.overload + args.inhibitor + (args.delay is not None) > 1:
        raise Refusal(say("toggle.one_thing"))
    actor = known_actor(ctx)
    unit, battle = actor.stats.unit, battle_in(ctx)
    ctx.report.private = not actor.owner
    ctx.report.lead(about(actor, say("toggle.done")))
    for weapon, mount in loadout.need_mounts(ctx.rules, unit, args.weapons, args.origin):
        state, actions = _switch(ctx, args, weapon, mount)
        where = summary.mount_place(unit, mount)
        ctx.report.add(say("toggle.line", weapon=weapon, location=where, state=state))
        ctx.report.public_fact(switched_off=mount.switched_off, overloaded=mount.overloaded)
        battle.spend(actor, actions)


toggle.suggests(weapon_words.suggestions)
