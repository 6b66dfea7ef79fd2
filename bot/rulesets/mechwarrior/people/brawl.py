"""`/mw melee` and `/mw defend`: both name their special move, and only then do both roll."""

from dataclasses import dataclass, replace
from typing import Any

from bot.arguments import Choice, flag, option, positional
from bot.combat.buttons import Button, string_action
from bot.combat.checks import Check
from bot.combat.modifiers import Modifier, first_given
from bot.combat.rules import ChannelRules, Setting
from bot.dice import Dice
from bot.framework import CommandContext, command
from bot.rulesets.mechwarrior import checks
from bot.rulesets.mechwarrior.acting import actor_of, battle_for, check_of, nobody, require_able
from bot.rulesets.mechwarrior.battle import Battle, Combatant, about
from bot.rulesets.mechwarrior.checks import Roll, SkillTest
from bot.rulesets.mechwarrior.figures import figure, modifier
from bot.rulesets.mechwarrior.game import GAME
from bot.rulesets.mechwarrior.harm import injuries
from bot.rulesets.mechwarrior.people.damage import DAMAGE, Damage, DamageArgs, inflict
from bot.rulesets.mechwarrior.people.skills import skill
from bot.rulesets.mechwarrior.questions import Brawl
from bot.rulesets.mechwarrior.rules import ANNOUNCING, BACKFIST, COBRA_PUNCH, COUNTER
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Joined, Refusal, commas

COBRA_HELPS = Setting(
    say, "mech.cobra", Choice({"bonus": True, "malus penalty": False}), True, rule=COBRA_PUNCH
)
_SPECIALS = {"backfist": BACKFIST, "cobra": COBRA_PUNCH}


class Attack(checks.Checking):
    damage = positional("schaden damage", DAMAGE, help="damage_dice")
    special = positional(
        "manöver special", Choice({"backfist": "backfist", "cobra": "cobra"}), help="offensive"
    )
    opens = flag("eröffnung opening")
    knockout = flag("ko")
    ko_tn = option("ko-mw ko-tn", checks.TARGET_NUMBER)
    their_tn = option("gegen-mw their-tn", checks.TARGET_NUMBER)
    their_skill = option("gegen-wert their-skill", checks.SKILL)
    their_damage = option("gegen-schaden their-damage", DAMAGE)
    counter = flag("gegenhalten counter")


class Defence(checks.Checking):
    damage = positional("schaden damage", DAMAGE, help="damage_dice")
    counter = flag("gegenhalten counter")
    their_tn = option("gegen-mw their-tn", checks.TARGET_NUMBER)


@dataclass(frozen=True, slots=True)
class Exchange:
    attack: SkillTest
    defence: SkillTest
    counters: bool

    def decide(self, dice: Dice) -> tuple[Roll, Roll, str]:
        own, other = checks.decide(self.attack, dice), checks.decide(self.defence, dice, "defence")
        if "open" in (own.outcome, other.outcome):
            return own, other, "open"
        hits, is_hit = not own.failed, not other.failed
        if hits and is_hit and not self.counters:
            lead = (own.margin or 0) - (other.margin or 0)
            hits, is_hit = lead > 0, lead < 0
        return own, other, ("miss", "countered", "hit", "both")[2 * hits + is_hit]

    def outcome(self, dice: Dice) -> str:
        return self.decide(dice)[2]

    def forecast(self) -> Check[Any]:
        if self.attack.tn is None or self.defence.tn is None:
            raise Refusal(say("brawl.odds_need_tn"))
        names = ("hit", "both", "countered", "miss")
        labels = {name: say(f"brawl.outcome.{name}") for name in names}
        audience = self.attack.audience & self.defence.audience
        return Check(say("brawl.title"), self.outcome, labels, audience)


def _announce(ctx: CommandContext, args: Attack, actor: Combatant) -> tuple[Brawl, SkillTest]:
    require_able(ctx, actor)
    if args.opens and args.special != "cobra":
        raise Refusal(say("brawl.only_cobra"))
    check = check_of(ctx, args, actor, "martial-arts", effect="attack")
    damage = args.damage or Damage(0)
    return Brawl(
        actor.id,
        damage.dice,
        damage.bonus,
        check.bonus,
        check.modifier,
        check.tn,
        args.special,
        args.opens,
        args.knockout,
        args.ko_tn,
        check.roll_on,
    ), check


def _exposed(rules: ChannelRules, brawl: Brawl, defence: SkillTest) -> SkillTest:
    """A Cobra Punch changes the opponent's roll, unless it opens the fight."""
    if brawl.special != "cobra" or brawl.opens:
        return defence
    change = modifier(rules, "cobra_counter", COBRA_PUNCH, -1 if rules.get(COBRA_HELPS) else 1)
    return replace(defence, modifiers=(*defence.modifiers, change))


def _exchange(
    ctx: CommandContext, args: Attack, brawl: Brawl, check: SkillTest, target: Combatant
) -> Exchange:
    own = skill(target.stats.person, "martial-arts")
    bonus = own if args.their_skill is None else args.their_skill
    changes = tuple(checks.personal(target, "attack"))
    defence = SkillTest(bonus, args.their_tn, changes, audience=target.stats_visible_to)
    return Exchange(check, _exposed(ctx.rules, brawl, defence), args.counter)


@command("mw melee", Attack)
def melee(ctx: CommandContext, args: Attack) -> None:
    actor, target = actor_of(ctx), ctx.fighters.target(GAME) or nobody()
    brawl, check = _announce(ctx, args, actor)
    answers = ("their_tn", "their_skill", "their_damage", "counter")
    with battle_for(ctx, actor) as battle:
        if (fight := battle.fight_with(actor)) and target.id and not any(map(args.typed, answers)):
            question = fight.ask(target, brawl)
            special = _SPECIALS[args.special].help("title") if args.special else ""
            ctx.report.lead(commas((say("brawl.attacks", who=actor, target=target), special)))
            ctx.report.add(say("brawl.your_move", who=target), ANNOUNCING)
            ctx.report.public_fact(outcome="announced")
            for label, flag_ in (("defend", ""), ("counter", " counter")):
                answer = string_action(f"mw defend{flag_}", als=target)
                ctx.report.offer(Button(say(f"brawl.{label}"), answer, question=question.id))
            return
        if target.id:
            ctx.rights.require_control(target)
        exchange = _exchange(ctx, args, brawl, check, target)
        _fight_it_out(battle, actor, target, brawl, exchange, args.their_damage, "gegen-mw")


@melee.odds
def melee_odds(ctx: CommandContext, args: Attack) -> Check[Any]:
    brawl, check = _announce(ctx, args, actor_of(ctx))
    return _exchange(ctx, args, brawl, check, ctx.fighters.target(GAME) or nobody()).forecast()


def _answer(ctx: CommandContext, args: Defence) -> tuple[Combatant, Combatant, Brawl, Exchange]:
    fight = ctx.fight.require(GAME)
    question = ctx.fighters.take_question(GAME, lambda detail: isinstance(detail, Brawl))
    if question is None or not isinstance(brawl := question.detail, Brawl):
        raise Refusal(say("brawl.nothing_open"))
    attacker, defender = fight.fighter(brawl.attacker), fight.fighter(question.fighter)
    assert attacker and defender, "a question leaves the fight with those it names"
    announced = (Modifier(brawl.modifier, say("modifier.typed")),)
    tn = first_given(args.their_tn, brawl.tn)
    attack = SkillTest(
        brawl.skill, tn, announced, brawl.roll_on, audience=attacker.stats_visible_to
    )
    defence = check_of(ctx, args, defender, "martial-arts", effect="attack")
    exchange = Exchange(attack, _exposed(ctx.rules, brawl, defence), args.counter)
    return attacker, defender, brawl, exchange


@command("mw defend", Defence)
def defend(ctx: CommandContext, args: Defence) -> None:
    attacker, defender, brawl, exchange = _answer(ctx, args)
    with battle_for(ctx, defender) as battle:
        _fight_it_out(battle, attacker, defender, brawl, exchange, args.damage, "mw")


@defend.odds
def defend_odds(ctx: CommandContext, args: Defence) -> Check[Any]:
    return _answer(ctx, args)[-1].forecast()


def _fight_it_out(
    battle: Battle,
    attacker: Combatant,
    defender: Combatant,
    brawl: Brawl,
    exchange: Exchange,
    their_damage: Damage | None,
    defence_option: str,
) -> None:
    report, (own, other, outcome) = battle.report, exchange.decide(battle.dice)
    sides = (
        (attacker, "attack", exchange.attack, own),
        (defender, "defence", exchange.defence, other),
    )
    for fighter, role, check, roll in sides:
        line = Joined((say(f"brawl.{role}"), checks.workings(report, check, roll)), ": ")
        report.add(about(fighter, line), audience=check.audience)
        if roll.outcome == "open":
            attack_option = "gegen-mw" if defence_option == "mw" else "mw"
            name = defence_option if role == "defence" else attack_option
            checks.offer_fix(report, say(f"brawl.{role}"), name)
    report.cite(ANNOUNCING, *([COUNTER] if exchange.counters else []))
    report.lead(say(f"brawl.outcome.{outcome}"), "success" if outcome == "hit" else "mixed")
    checks.report_facts(report, exchange.attack, own)
    report.fact(exchange.defence.audience, their_margin=other.margin)
    if outcome in ("hit", "both"):
        report.public_fact(damage=_land(battle, defender, _blow(battle.rules, brawl)))
    if outcome in ("countered", "both"):
        report.public_fact(
            their_damage=_land(battle, attacker, DamageArgs(their_damage or Damage(0)))
        )
    if brawl.special:
        report.cite(_SPECIALS[brawl.special])
        injuries.tire(battle, attacker, figure(battle.rules, f"{brawl.special}_fatigue"))
    report.public_fact(outcome=outcome)


def _blow(rules: ChannelRules, brawl: Brawl) -> DamageArgs:
    extra = max(0, figure(rules, f"{brawl.special}_dice")) if brawl.special else 0
    changes = injuries.easier_knockout(rules) if brawl.knocks_out else []
    if is_backfist := brawl.special == "backfist":
        changes.append(modifier(rules, "backfist_knockout", BACKFIST))
    damage = Damage(brawl.dice + extra, brawl.bonus)
    return DamageArgs(damage, 0, brawl.knocks_out, changes, is_backfist, brawl.ko_tn)


def _land(battle: Battle, victim: Combatant, blow: DamageArgs) -> int:
    if blow.damage == Damage(0):
        battle.tell(victim, say("brawl.roll_damage"))
        return 0
    return inflict(battle, victim, blow)
