"""The buttons and menus of a turn."""

from collections.abc import Iterator

from bot.combat.buttons import Action, Button, string_action
from bot.rulesets.dsa.body import health
from bot.rulesets.dsa.melee import distance, manoeuvres
from bot.rulesets.dsa.rounds import phases
from bot.rulesets.dsa.sheet import gear
from bot.rulesets.dsa.sheet.abilities import Ability, has, knows
from bot.rulesets.dsa.state import Combat, Combatant, Item, Manoeuvre, Posture
from bot.rulesets.dsa.wording import say
from bot.wording import Value

#: These take several targets, which only typing can name.
_NOT_IN_THE_MENU = (Manoeuvre.PLAIN, Manoeuvre.PASSING, Manoeuvre.FLURRY, Manoeuvre.SWEEP)


def shoots(actor: Combatant) -> bool:
    stats = actor.stats
    return gear.held_missile(stats) is not None and (stats.bout.shoots or not stats.weapons)


def usual_attack(actor: Combatant, target: Combatant) -> Action:
    return string_action("fk" if shoots(actor) else "at", als=actor, ziel=target)


def likely_target(fight: Combat, actor: Combatant) -> Combatant | None:
    """The last one; else the nearest, one who has attacked, or the one with the fewest foes."""

    def rank(enemy: Combatant) -> tuple[bool, int, bool, int]:
        cells = distance.cells_between(fight, actor, enemy) or 0
        is_attacker = enemy.stats.bout.engaged == actor.id
        foes = len(distance.besiegers(fight, enemy))
        is_last = enemy.id == actor.last_target and cells <= distance.longest(actor.stats)
        return not is_last, cells, not is_attacker, foes

    return min(distance.active_enemies(fight, actor), key=rank, default=None)


def _attacks(actor: Combatant) -> list[tuple[Value, str]]:
    """Those with the weapon that is in use come first."""
    shots: list[tuple[Value, str]] = [
        (say("menu.shot"), "fk"),
        (say("menu.snap"), "fk schnellschuss"),
    ]
    shots += [(say("menu.called", n=n), f"fk ansage:{n}") for n in (3, 6)]
    if shoots(actor):
        return [*shots, (say("menu.blow"), "at"), *_manoeuvres(actor)]
    return [*_manoeuvres(actor), *(shots if gear.held_missile(actor.stats) else ())]


def _manoeuvres(actor: Combatant) -> Iterator[tuple[Value, str]]:
    for name, key in ((Ability.POWER_BLOW, "wucht"), (Ability.FEINT, "finte")):
        yield from ((f"{name} +{n}", f"at {key}:{n}") for n in (2, 4, 6))
    for kind, traits in manoeuvres.TRAITS.items():
        # The menu is public, and must not tell what the GM's fighters have learnt.
        is_known = not (traits.ability and actor.owner) or knows(actor.stats, traits.ability)
        lacks_shield = kind is Manoeuvre.BASH and not gear.true_shield(actor.stats)
        if is_known and not lacks_shield and kind not in _NOT_IN_THE_MENU:
            yield manoeuvres.name_of(kind), f"at {traits.names.split()[0]}"


def _other_actions(actor: Combatant) -> Iterator[tuple[Value, Action]]:
    for verb in ("orientieren", "position", "bewegen", "hinwerfen"):
        yield say(f"menu.{verb}"), string_action(f"dsa {verb}", als=actor)
    for role in ("at", "pa"):
        yield say(f"declare.two_{role}"), string_action(f"dsa umwandeln {role}", als=actor)
    if actor.owner:  # The menu is public, and must not list what the GM's fighters carry.
        yield from _draws(actor)


def _draws(actor: Combatant) -> Iterator[tuple[Value, Action]]:
    stats, held = actor.stats, actor.stats.held

    def draw(key: str, item: Item, *words: str) -> tuple[Value, Action]:
        return say(key, name=item.name), string_action(
            "dsa waffe", *words, als=actor, name=item.name
        )

    for weapon in stats.weapons:
        if weapon.name and not weapon.broken and weapon.name not in (held.weapon, held.second):
            yield draw("menu.draw", weapon)
            if held.second is None and has(stats, Ability.TWO_WEAPONS_1):
                yield draw("menu.draw_second", weapon, "zweitwaffe")
    for missile in stats.missiles:
        if (
            missile.name
            and not missile.broken
            and not (shoots(actor) and held.missile == missile.name)
        ):
            yield draw("menu.draw_missile", missile, "fern")


def turn_buttons(fight: Combat, actor: Combatant) -> Iterator[Button]:
    bout = actor.stats.bout
    if not actor.player:
        yield npc_button()
    if not health.is_fit(actor):
        return
    needs = {
        "aufstehen": bout.posture in (Posture.PRONE, Posture.KNEELING),
        "aufheben": bool(bout.dropped),
        "position": bout.needs_position or bool(bout.penalty or bout.bound),
        "laden": phases.needs_loading(actor) and bout.task is None,
    }
    for verb in (verb for verb, is_due in needs.items() if is_due):
        line = "dsa waffe laden" if verb == "laden" else f"dsa {verb}"
        yield Button(say(f"menu.{verb}"), string_action(line, als=actor), this_turn=True)
    if target := likely_target(fight, actor):
        choices = tuple(
            (name, string_action(line, als=actor, ziel=target)) for name, line in _attacks(actor)
        )
        yield Button(say("button.manoeuvres_on", who=target), choices=choices, this_turn=True)
    others = tuple(_other_actions(actor))
    yield Button(say("button.actions"), choices=others, this_turn=True, repeatable=True)


def npc_button() -> Button:
    return Button(say("button.npcs"), string_action("dsa nsc"), this_turn=True)
