"""From what was typed, or from a spell under way, to the check of `/dsa zauber`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from msgspec import structs

from bot.arguments import Word, find, pick
from bot.arguments.names import finds_any, join_words
from bot.combat.checks import Check
from bot.combat.modifiers import Modifier
from bot.combat.secrecy import who_sees_stats
from bot.framework import CommandContext
from bot.rulesets.dsa import kinds
from bot.rulesets.dsa.arguments import TalentArgs
from bot.rulesets.dsa.body import concentration, health
from bot.rulesets.dsa.checks import talents
from bot.rulesets.dsa.commands.check_steps import (
    PreparedTalent,
    prepare_talent,
    talent_terms,
    with_last_words,
)
from bot.rulesets.dsa.commands.context import in_fight, situation_of
from bot.rulesets.dsa.game import GAME
from bot.rulesets.dsa.magic import book, formulas, outcome
from bot.rulesets.dsa.magic.arguments import SpellArgs
from bot.rulesets.dsa.rolls import harder
from bot.rulesets.dsa.rounds import budget
from bot.rulesets.dsa.sheet import gear
from bot.rulesets.dsa.sheet.abilities import Ability, has
from bot.rulesets.dsa.situation import Situation
from bot.rulesets.dsa.state import Cast, Disturbance, DsaFighter, Spell, Stats
from bot.rulesets.dsa.wording import say
from bot.wording import Refusal

#: The Erschwernis of a liturgy for each grade above the first.
PER_GRADE = 2


#: Of Konzentrationsstärke, on the check against a disturbance.
FOCUS_BONUS = 7


@dataclass(frozen=True)
class PreparedCast:
    cast: Cast
    targets: Sequence[DsaFighter]
    talent: PreparedTalent

    @property
    def check(self) -> Check[talents.TalentResult]:
        return self.talent.check


def new_cast(ctx: CommandContext, situation: Situation, args: SpellArgs) -> PreparedCast:
    stats, targets = situation.stats, ctx.fighters.targets(GAME)
    if situation.fight is None:
        _take_companion(ctx, stats, args)
    name = _name_in(stats, args)
    described = _description(ctx, stats, name, args)
    spell = book.with_typed(described or Spell(), args)
    if args.strength and not (name or book.has_figures(args) or book.names(stats)):
        raise Refusal(say("spell.none_known"))
    if args.near and not book.damage_of(spell):
        raise Refusal(say("spell.elemental_needs_damage"))
    strength = args.strength or next(iter(spell.strengths), 0)
    if book.needs_strength(spell) != bool(strength) and (args.strength or not strength):
        raise Refusal(say("spell.no_use_for_strength" if strength else "spell.which_strength"))
    is_liturgy = book.is_liturgy(spell) or name in book.liturgies(stats)
    attributes = args.attributes or book.missing_attributes(ctx.rules, stats, name)
    typed = TalentArgs(what=args.what, **_given(skill=args.skill, attributes=attributes or None))
    if name and name not in stats.spells:
        value = [word for word in args.what[1:][-1:] if word.text.isdecimal()]
        typed.what = (Word(_liturgy_talent(stats)), *value)
    check, terms = talent_terms(situation, typed, is_spell=not name or name in stats.spells)
    cast = Cast(
        name,
        spell,
        str(check) or "/".join(label or str(limit) for label, limit in terms.attributes),
        skill=terms.pool.base,
        attributes=list(attributes),
        harder=max(-999, min(999, sum(args.harder))),
        strength=strength,
        targets=[each.id for each in targets],
        count=min(999, len(targets or args.targets) or 1),
        mr=args.mr,
        near=args.near,
        is_liturgy=is_liturgy,
        is_described=described is not None,
        specialised=args.specialised,
        ebe=args.ebe,
    )
    energy, unit = outcome.energy_of(stats, cast)
    if energy.full and outcome.least_cost(cast) > energy.now:
        too_few = say("spell.no_asp", left=energy.now, unit=unit)
        ctx.forbid(too_few, audience=situation.actor.stats_visible_to)
    return _with_check(ctx, situation, cast, targets, args, args.harder)


def _take_companion(ctx: CommandContext, stats: Stats, args: SpellArgs) -> None:
    """With no fight, `Balsam Mara` means `Balsam ziel:Mara` as it does in one."""
    if args.targets or len(args.what) < 2 or not args.what[-1].text[:1].isalpha():
        return
    known = book.names(stats)
    is_one_name = finds_any(join_words(args.what).text, known)
    if known and not is_one_name and ctx.party.patients(GAME, args.what[-1:]):
        args.what, args.targets = args.what[:-1], args.what[-1:]


def _given(**values: object) -> dict[str, object]:
    return {name: value for name, value in values.items() if value is not None}


def _name_in(stats: Stats, args: SpellArgs) -> str:
    """The caster's spell or liturgy; empty for raw numbers, and if the caster has none."""
    words = args.what[:-1] if args.what[1:] and args.what[-1].text.isdecimal() else args.what
    if not words or all(each.text.isdecimal() or each.text in kinds.ATTRIBUTE for each in words):
        return ""
    word = join_words(words)
    known = with_last_words(word, [(name, name) for name in book.names(stats)])
    is_numbers = ("/" in word.text or "," in word.text) and not find(word.text, known)
    return "" if is_numbers or not known else pick(word, known, say("what.talent"))


def _description(ctx: CommandContext, stats: Stats, name: str, args: SpellArgs) -> Spell | None:
    """The table's figures count only when asked for, since a bare name rolls just the check."""
    if own := gear.entry(stats.spellbook, name):
        return own
    is_asked_for = (args.by_table or args.strength) and not book.has_figures(args)
    spell = book.standard(ctx.rules, name) if is_asked_for else None
    return None if spell and book.needs_strength(spell) and not args.strength else spell


def _liturgy_talent(stats: Stats) -> str:
    if (name := book.liturgy_talent(stats)) is None:
        raise Refusal(say("spell.no_liturgy_talent"))
    return name


def _with_check(
    ctx: CommandContext,
    situation: Situation,
    cast: Cast,
    targets: Sequence[DsaFighter],
    args: SpellArgs,
    modifiers: Sequence[int],
) -> PreparedCast:
    spell, mr, seen = cast.spell, cast.mr, situation.actor.stats_visible_to
    if mr is None and spell.resisted:
        known = [each.stats.mr for each in targets if each.stats.mr is not None]
        # A described spell can be rolled with no target, or after its target has left.
        if not (known or args.finishes) and (args.resisted or args.targets):
            raise Refusal(say("spell.no_mr"))
        mr, seen = max(known, default=0), seen & who_sees_stats(*targets)
    hardness = formulas.least(spell.hardness, outcome.known_before(cast), lowest=-99)
    steps = (
        harder(mr or 0, "MR"),
        harder(PER_GRADE * max(0, (spell.grade or 0) - 1), say("why.grade")),
        harder(hardness, say("why.spell")),
    )
    typed = TalentArgs(
        what=(Word(cast.check),),
        harder=tuple(modifiers),
        specialised=cast.specialised,
        attributes=tuple(cast.attributes),
        **_given(skill=cast.skill, ebe=cast.ebe, darkness=args.darkness, sight=args.sight),
    )
    is_spell = not cast.is_liturgy or cast.check in situation.stats.spells
    _, terms = talent_terms(situation, typed, *steps, is_spell=is_spell)
    pool = structs.replace(terms.pool, audience=seen, label="LkW" if cast.is_liturgy else "ZfW")
    terms = replace(terms, pool=pool, points_seen=situation.actor.stats_visible_to)
    return PreparedCast(cast, targets, prepare_talent(ctx, situation, cast.name, terms))


def running_cast(situation: Situation) -> Cast:
    if (cast := concentration.cast_of(situation.actor)) is None:
        raise Refusal(say("spell.none_running"))
    return cast


def _ready_cast(ctx: CommandContext, args: SpellArgs) -> PreparedCast:
    fight, situation = in_fight(ctx)
    cast, task, actor = running_cast(situation), situation.transient.task, situation.actor
    if task and task.actions_left:
        ctx.forbid(say("task.goes_on", task=task.name, left=task.actions_left))
    if fight.asked_of(actor, Disturbance):
        ctx.forbid(say("question.disturbance", who=actor))
    targets = [target for each in cast.targets if (target := fight.fighter(each))]
    return _with_check(ctx, situation, cast, targets, args, (cast.harder, *args.harder))


def _willpower(ctx: CommandContext, args: SpellArgs) -> PreparedTalent:
    fight, situation = in_fight(ctx)
    if not (disturbances := fight.asked_of(situation.actor, Disturbance)):
        raise Refusal(say("spell.undisturbed"))
    focus = Modifier(FOCUS_BONUS * has(situation.stats, Ability.FOCUS), Ability.FOCUS.value)
    steps = (harder(disturbances[0].sp, "SP"), focus)
    _, terms = talent_terms(situation, args, *steps, usual=health.WILLPOWER)
    return prepare_talent(ctx, situation, health.WILLPOWER, terms)


def prepare(ctx: CommandContext, args: SpellArgs) -> PreparedCast | PreparedTalent:
    if args.breaks_off:
        raise Refusal(say("check.none_needed"))
    if args.concentrates:
        return _willpower(ctx, args)
    situation = situation_of(ctx)
    budget.require_fit(ctx, situation.actor)
    return _ready_cast(ctx, args) if args.finishes else new_cast(ctx, situation, args)


def prepare_for_odds(ctx: CommandContext, args: SpellArgs) -> PreparedCast | PreparedTalent:
    prepared = prepare(ctx, args)
    if isinstance(prepared, PreparedCast) and prepared.cast.points:
        raise Refusal(say("check.none_needed"))
    return prepared
