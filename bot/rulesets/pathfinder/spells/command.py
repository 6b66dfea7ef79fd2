"""`/pf cast`: one roll of damage, then a save for each victim."""

from collections.abc import Iterator

from bot.combat.buttons import Button, Form, FormField, action
from bot.combat.checks import about, die_sum
from bot.combat.fight import Effect
from bot.combat.modifiers import Modifier
from bot.combat.secrecy import restricted, who_sees_stats
from bot.dice import roll
from bot.framework import CommandContext, command
from bot.rulesets.pathfinder import d20
from bot.rulesets.pathfinder.arguments import CastArgs
from bot.rulesets.pathfinder.attack.damage import LARGEST_DAMAGE
from bot.rulesets.pathfinder.body import defences
from bot.rulesets.pathfinder.damage_types import ENERGY
from bot.rulesets.pathfinder.game import GAME
from bot.rulesets.pathfinder.manoeuvres import grapple
from bot.rulesets.pathfinder.sheet import PathfinderFighter
from bot.rulesets.pathfinder.spells import concentration
from bot.rulesets.pathfinder.spells.book import SPELLS
from bot.rulesets.pathfinder.spells.prepare import PreparedSpell, Victim, prepare
from bot.rulesets.pathfinder.turn import actions, opportunities
from bot.rulesets.pathfinder.wording import say
from bot.wording import Joined, Value, dots
from grammar.command import quote


def _spell_names(ctx: CommandContext) -> Iterator[str]:
    return (name for each in ctx.rules.rows(SPELLS) for name in (each.german, each.english))


def _own_words(ctx: CommandContext) -> list[str]:
    return [*(word for name in _spell_names(ctx) for word in name.split()), *ENERGY.choices]


@command("pf cast", CastArgs, prepare=prepare, bare_targets_except=_own_words)
def cast(ctx: CommandContext, args: CastArgs) -> None:
    if not (args.spell or args.damage or args.effect or args.difficulty is not None):
        _offer_form(ctx, args)
        return
    spell, report = prepare(ctx, args), ctx.report
    actor, before = spell.actor, actions.begin_action(ctx, spell.actor)
    if not (spell.damage or args.difficulty is not None):
        ctx.fighters.keep_last_target()
    attempt = actions.take_attempt(ctx, actor, "cast")
    if attempt is None and _is_interrupted(ctx, args, spell):
        return
    seen = [each.fighter for each in spell.victims if each.fighter and not each.fighter.hidden]
    damage_taken = attempt.damage_taken if attempt else 0
    with report.acting(actor, *seen):
        if args.breath or concentration.holds(ctx, args, spell, damage_taken):
            _take_effect(ctx, args, spell)
        else:
            report.lead(
                dots((say("cast.lost", spell=spell.title), actor or "")), "failure", outcome="lost"
            )
    actions.finish_action(ctx, actor, before)
    if fight := ctx.fight.running(GAME):
        grapple.end_lapsed(ctx, fight)


cast.suggests(lambda ctx: map(quote, _spell_names(ctx)))


def _offer_form(ctx: CommandContext, args: CastArgs) -> None:
    fight, actor = ctx.fight.running(GAME), ctx.fighters.actor(GAME)
    fields = [
        FormField(CastArgs.spell, say("form.spell"), say("form.spell_hint"), is_required=True),
        FormField(CastArgs.damage, say("form.damage"), say("form.damage_hint")),
        FormField(CastArgs.difficulty, say("form.difficulty"), "15"),
    ]
    if fight:
        fields.append(FormField(CastArgs.targets, say("form.targets"), say("form.targets_hint")))
    else:
        fields.append(FormField(CastArgs.save_bonuses, say("form.bonuses"), "+3,+5"))
    if fight and fight.board:
        fields.append(FormField(CastArgs.aim, say("form.aim"), "C4"))
    ctx.report.private = True
    ctx.report.lead(say("form.title"))
    ctx.report.add(say("command.pf.cast.example"))
    sent = action(CastArgs, actor=actor if fight else None, breath=args.breath)
    ctx.report.offer(Button(say("form.open"), sent, form=Form(say("form.title"), fields)))


def _is_interrupted(ctx: CommandContext, args: CastArgs, spell: PreparedSpell) -> bool:
    fight, actor = ctx.fight.running(GAME), spell.actor
    if args.breath or args.defensive or args.safe or not (fight and actor):
        return False
    if not (actor in fight.fighters and opportunities.provoke(ctx, fight, actor, "spell")):
        return False
    ctx.report.lead(say("cast.begins", who=actor, spell=spell.title))
    actions.postpone(ctx, fight, actor, "cast", ctx.fighters.targets(GAME))
    return True


def _take_effect(ctx: CommandContext, args: CastArgs, spell: PreparedSpell) -> None:
    report, actor = ctx.report, spell.actor
    amount, headline = None, spell.title
    if spell.damage:
        rolled = roll(spell.damage, ctx.dice_of(actor), purpose="damage")
        amount = min(max(rolled.total, 0), LARGEST_DAMAGE)
        dealt = dots((say("cast.damage", amount=amount), spell.energy or ""))
        headline = say("named", name=spell.title, value=dealt)
        report.working(say("damage.roll", dice=rolled.workings), audience=who_sees_stats(actor))
        report.public_fact(damage=amount)
    report.lead(dots((headline, actor or "")), "success")
    seen = [each for each in spell.victims if not each.is_hidden]
    if spell.area:
        report.add(say("cast.aimed", area=spell.area[0], cell=spell.area[1]))
        if not seen:
            report.add(say("cast.nobody"))
    elif amount and not seen:
        report.add(say("cast.half", amount=amount // 2))
    if amount and (spell.area or len(seen) > 1) and args.difficulty is None:
        report.warn(say("cast.no_difficulty"))
    results = []
    for number, victim in enumerate(spell.victims):
        with report.acting(victim.fighter):
            result = _affect(ctx, args, spell, victim, number, amount)
        results += [result] if victim in seen else []
    report.public_fact(outcome="cast", saves=[outcome for outcome, _ in results])
    report.public_fact(targets=[each.fighter.name for each in seen if each.fighter])
    report.fact(who_sees_stats(*(each.fighter for each in seen)), taken=[n for _, n in results])


def _affect(
    ctx: CommandContext,
    args: CastArgs,
    spell: PreparedSpell,
    victim: Victim,
    number: int,
    amount: int | None,
) -> tuple[str, int]:
    """How its save went, and the damage that is left for its resistance to meet."""
    report, fighter = ctx.report, victim.fighter
    purpose = f"{fighter.id}" if fighter else f"raw {number}"
    if fighter and not args.breath and _resists(ctx, args, spell, fighter):
        report.result(about(fighter, say("cast.resisted")))
        return "resisted", 0
    saved = _roll_save(ctx, victim, purpose)
    taken = _share(args, victim, amount or 0, saved=saved)
    verdict: Value = "" if saved is None else say("cast.saved") if saved else say("cast.failed")
    damage: Value = "" if amount is None else say("cast.damage", amount=taken)
    evaded: Value = say("cast.evasion") if amount and victim.evades(saved=saved) else ""
    if saved is not None or not fighter:
        told = dots((verdict, restricted(fighter, damage, ""), restricted(fighter, evaded, "")))
        report.result(say("named", name=victim.name, value=told))
    if fighter and amount is not None:
        harm = defences.Damage(amounts={spell.energy: taken}, is_magic=True)
        defences.suffer(ctx, fighter, harm)
    if fighter and args.effect and not saved:
        ends = ctx.fight.require(GAME).in_rounds(args.rounds) if args.rounds else None
        fighter.give(Effect(args.effect, ends), GAME.effects.identity)
        report.result(about(fighter, args.effect))
    return {True: "success", False: "failure", None: "none"}[saved], taken


def _roll_save(ctx: CommandContext, victim: Victim, purpose: str) -> bool | None:
    if (test := victim.test) is None:
        return None
    report, audience = ctx.report, who_sees_stats(victim.fighter)
    rolled = d20.decide(test, ctx.dice_of(victim.fighter), f"save {purpose}")
    line = die_sum(report, 20, rolled.die, test.modifiers, audience)
    line = say("d20.against", roll=line, difficulty=test.difficulty or 0)
    report.working(Joined((victim.name, line), ": "), audience=audience)
    if victim.lacks_bonus:
        report.warn(say("cast.save_missing", who=victim.name), audience=audience)
    return rolled.succeeded


def _share(args: CastArgs, victim: Victim, amount: int, *, saved: bool | None) -> int:
    evades = victim.evades(saved=saved)
    if saved:
        return 0 if args.negates or evades else amount // 2
    return amount // 2 if saved is False and evades and not args.negates else amount


def _resists(
    ctx: CommandContext, args: CastArgs, spell: PreparedSpell, fighter: PathfinderFighter
) -> bool:
    """Spell resistance, against a caster level check. Nobody resists their own spell."""
    resistance, audience = fighter.stats.spell_resistance, fighter.stats_visible_to
    if not resistance or fighter is spell.actor:
        return False
    if args.caster_level is None:
        ctx.report.warn(say("cast.resistance_unrolled", who=fighter), audience=audience)
        return False
    test = d20.Test([Modifier(args.caster_level, say("cast.caster_level"))], resistance)
    rolled = d20.decide(test, ctx.dice_of(fighter), f"spell resistance {fighter.id}")
    line = die_sum(ctx.report, 20, rolled.die, test.modifiers, audience)
    line = say("cast.against_resistance", roll=line, resistance=resistance)
    ctx.report.working(about(fighter, line), audience=audience & who_sees_stats(spell.actor))
    return not rolled.succeeded
