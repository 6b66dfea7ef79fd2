"""Effects: their damage, their end and how they read."""

from msgspec import structs

from bot.arguments import Word
from bot.arguments.kinds import localised
from bot.combat.context import RuleContext
from bot.combat.fight import ALL_ROLLS, INITIATIVE, AnyFight, AnyFighter, Deadline, Effect, Slot
from bot.combat.game import AnyGame
from bot.combat.health import status_of
from bot.combat.wording import say
from bot.dice import notation, roll
from bot.wording import Audience, Restricted, Value, commas

LONGEST_ABBREVIATION = 3


def deal_damage(ctx: RuleContext, game: AnyGame, fight: AnyFight, bearer: AnyFighter) -> None:
    for effect in list(bearer.effects):
        if effect.damage and not status_of(game, ctx.rules, bearer).is_out:
            dice = ctx.dice.seen_by(bearer.visible_to)
            purpose = f"effect {bearer.id}"
            rolled = roll(effect.damage, dice, purpose=purpose, half_up=game.rounds_half_up)
            line = say("effect.damage", effect=effect.name, who=bearer, dice=rolled.workings)
            with ctx.report.acting(bearer):
                ctx.report.add(line)
                game.health.hit(
                    ctx, fight, bearer, max(0, rolled.total), game.health.arguments(ongoing=True)
                )


def expire(ctx: RuleContext, fight: AnyFight, slot: Slot | None) -> None:
    """End what is due at the start of `slot`, or with None at the start of the round."""
    for bearer in fight.fighters:
        for effect in [each for each in bearer.effects if is_due(each.ends, fight, slot)]:
            bearer.effects.remove(effect)
            ctx.report.add(say("effect.ends", effect=effect.name, who=bearer))


def is_due(deadline: Deadline | None, fight: AnyFight, slot: Slot | None) -> bool:
    if deadline is None:
        return False
    # A slot that never came, such as a second attack, holds it up for that round at most.
    return deadline.round < fight.round or deadline == Deadline(fight.round, slot)


def rounds_ahead(effect: Effect) -> int | None:
    """How long a sheet's effect will last. Its deadline counts from the start of round 1."""
    return effect.ends.round - 1 if effect.ends else None


def brought_into(fight: AnyFight, effect: Effect) -> Effect:
    """A copy of a sheet's effect, whose rounds begin now."""
    rounds = rounds_ahead(effect)
    ends = fight.in_rounds(rounds) if rounds else None
    return structs.replace(effect, ends=ends, modifiers=dict(effect.modifiers))


def summary(effect: Effect) -> Value:
    if effect.ends is None:
        return effect.name
    return say("effect.until", effect=effect.name, round=effect.ends.round)


def numbers(game: AnyGame, effect: Effect, audience: Audience) -> Value:
    """An effect's modifiers, for `audience` only, and its damage dice, for everyone."""
    names = {
        key: localised([_capitalised(name) for name in typed.split()])
        for typed, key in game.effect_keys.items()
    }
    names[INITIATIVE] = "INI"
    names[ALL_ROLLS] = say("effect.all_rolls")
    modifiers = commas(
        say("effect.modifier", key=names.get(key, key), amount=amount)
        for key, amount in effect.modifiers.items()
    )
    damage = say("effect.each_round", dice=notation(effect.damage)) if effect.damage else ""
    types, kind = game.effects.bonus_types, effect.bonus_type
    if types and kind and kind in types:
        modifiers = commas((modifiers, types.name_of(types.read(Word(kind)))))
    own = Restricted(modifiers, audience)
    return commas((game.effects.meaning(effect), own, damage))


def _capitalised(key: str) -> str:
    """`rk` is RK, and `angriff` is Angriff."""
    return key.upper() if len(key) <= LONGEST_ABBREVIATION else key.capitalize()
