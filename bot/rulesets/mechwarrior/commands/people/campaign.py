"""`/mw skill`, `/mw edge`, `/mw xp` and `/mw admin`: the time between adventures."""

from bot.arguments import NAME, WORD, Arguments, Number, flag, option, positional, required
from bot.combat.checks import about
from bot.combat.modifiers import first_given
from bot.framework import CommandContext, Role, command
from bot.rulesets.mechwarrior import checks
from bot.rulesets.mechwarrior.arguments import CheckArgs
from bot.rulesets.mechwarrior.battle import MechFighter
from bot.rulesets.mechwarrior.checks import PreparedTest, skill_test
from bot.rulesets.mechwarrior.commands.actors import actor_of, with_pilot
from bot.rulesets.mechwarrior.figures import figure
from bot.rulesets.mechwarrior.game import GAME
from bot.rulesets.mechwarrior.kinds import SKILL, Money
from bot.rulesets.mechwarrior.rules import (
    ADMINISTRATION,
    EDGE,
    EXPERIENCE,
    SPECIALS_KNOWN,
    SPECIALTY,
)
from bot.rulesets.mechwarrior.sheets import skills
from bot.rulesets.mechwarrior.sheets.summary import skill_line
from bot.rulesets.mechwarrior.state import MOST_COUNTED
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Refusal

BOOK_SPECIALS = 3
USUAL_XP = range(30, 51)


class SkillArgs(Arguments):
    name = required("fertigkeit name", WORD, help="skill_name")
    value = positional("wert skill", SKILL, help="unspecialised")
    specialty = option("spezial specialty", NAME)
    raising = flag("steigern raise")


@command("mw skill", SkillArgs, fixable=False)
def learn(ctx: CommandContext, args: SkillArgs) -> None:
    actor, report = actor_of(ctx), ctx.report
    person = actor.stats.person
    key = skills.skill_key(person, args.name)
    if (value := first_given(args.value, person.skills.get(key))) is None:
        raise Refusal(say("skill.unknown_value", name=args.name.text))
    ctx.rights.require_may_advance(actor)
    # A fight takes no skills home, so the sheets learn now, each from the value that it has.
    sheets = ctx.sheet_sync.sheets_of(GAME, actor) if actor.id else []
    for stats in (actor.stats, *(sheet.stats for sheet in sheets)):
        known = stats.person.skills.get(key, value) if args.value is None else args.value
        skills.set_skill(stats, args.name, min(SKILL.high, known + args.raising))
        if args.specialty:
            skills.set_specialty(stats, args.name, args.specialty)
    value = person.skills[key]
    report.private = bool(actor.name and not actor.owner)
    report.lead(about(actor, skill_line(person, key)))
    report.public_fact(
        general=skills.skill(person, key), specialised=skills.skill(person, key, specialised=True)
    )
    if key in person.specialties:
        report.add(say("skill.raised_from", value=value), SPECIALTY)
    if key.endswith("martial-arts"):
        own = max(0, (value - BOOK_SPECIALS) // 2)
        specials = max(0, min(value, BOOK_SPECIALS)) + own
        report.add(say("skill.specials", count=specials, own=own), SPECIALS_KNOWN)
        report.public_fact(specials=specials)


class EdgeArgs(Arguments):
    months = option("monate months", Number(1, 999), 0)
    xp = option("xp", Number(1, 9999), 0, help="xp_for_edge")
    bad_luck = flag("pech bad-luck")
    spend = option("ausgeben spend", Number(1, 99), 0)


@command("mw edge", EdgeArgs)
def edge(ctx: CommandContext, args: EdgeArgs) -> None:
    actor, rules, report = actor_of(ctx), ctx.rules, ctx.report
    person, pool = actor.stats.person, actor.stats.person.edge
    if args.xp:
        ctx.rights.require_may_advance(actor)
    if args.spend > pool.now:
        raise Refusal(say("edge.too_little", edge=pool.now))
    pool.now -= args.spend
    period, price = (max(1, figure(rules, name)) for name in ("months_per_edge", "xp_per_edge"))
    waited, person.edge_months = divmod(person.edge_months + args.months, period)
    free, bought = waited + args.bad_luck, args.xp // price
    if pool.full:
        free = pool.restore(free)
        bought = pool.restore(bought)
        if bought * price > person.xp:
            ctx.forbid(say("edge.too_few_xp", xp=actor.restrict(person.xp)))
        person.xp = max(0, person.xp - bought * price)
    report.private = bool(actor.name and not actor.owner)
    now = say("edge.now", now=pool.now, full=pool.full)
    report.lead(about(actor, now if pool.full else say("edge.gained", points=free + bought)))
    report.cite(EDGE)
    if not args.spend or args.months or args.xp or args.bad_luck:
        sources = {"free": free, "bought": bought, "xp": bought * price}
        report.add(say("edge.sources", **sources, months=person.edge_months), EDGE)
    report.public_fact(gained=free + bought, edge=pool.now)


class XpArgs(Arguments):
    points = required("punkte points", Number(1, 9999), help="xp")
    runs_the_game = flag("sl gm")
    everyone = flag("alle all")


def _xp_shares(ctx: CommandContext, args: XpArgs) -> list[tuple[MechFighter, int]]:
    half = args.points // 2
    if not args.everyone:
        return [(actor_of(ctx), half if args.runs_the_game else args.points)]
    ctx.rights.require(Role.FIGHT_GM)
    party = [with_pilot(ctx, each) for each in ctx.fighters.party(GAME)]
    if (own := actor_of(ctx)).owner == ctx.speaker.id:
        party = [*(each for each in party if each.owner != own.owner), own]
    if not party:
        raise Refusal(say("xp.nobody"))
    return [(each, half if each.owner == ctx.speaker.id else args.points) for each in party]


@command("mw xp", XpArgs)
def award(ctx: CommandContext, args: XpArgs) -> None:
    earners, half = _xp_shares(ctx, args), args.points // 2
    gained = args.points if args.everyone else earners[0][1]
    with ctx.report.acting(None if args.everyone else earners[0][0]):
        ctx.report.lead(say("xp.gained", points=gained), "success")
        ctx.report.add(say("xp.shares", points=args.points, half=half), EXPERIENCE)
        for earner, points in earners:
            ctx.rights.require_may_advance(earner)
            person = earner.stats.person
            person.xp = min(MOST_COUNTED, person.xp + points)
            if earner.name:
                line = say("xp.booked", points=points, total=person.xp)
                ctx.report.add(about(earner, line), audience=earner.stats_visible_to)
        if args.points not in USUAL_XP:
            ctx.report.add(say("xp.unusual", least=USUAL_XP[0], most=USUAL_XP[-1]))
        ctx.report.public_fact(xp=gained, gm_xp=half)


class AdminArgs(CheckArgs):
    costs = required("kosten costs", Money(0, 10**12))


def prepare_admin(ctx: CommandContext, args: AdminArgs) -> PreparedTest:
    actor = actor_of(ctx)
    test = skill_test(ctx, args, actor, "administration")
    return PreparedTest(actor, ADMINISTRATION.help("title"), test)


@command("mw admin", AdminArgs, prepare=prepare_admin)
def administer(ctx: CommandContext, args: AdminArgs) -> None:
    prepared = prepare_admin(ctx, args)
    actor, title, roll = prepared.actor, prepared.title, checks.perform(ctx, prepared)
    ctx.report.cite(ADMINISTRATION)
    if roll.margin is not None:
        margin = min(roll.margin, 0) if roll.fumbled else roll.margin
        percent = max(-100, -margin * figure(ctx.rules, "admin_percent"))
        cost = (args.costs * (100 + percent) + 50) // 100
        result = say("admin.costs", cost=cost, percent=percent)
        ctx.report.lead(about(actor, say("check.result", what=title, result=result)))
        ctx.report.public_fact(cost=cost)
