"""What every reply owns up to, whatever the command: typed dice, assumptions, labels."""

from bot.combat.report import Line
from bot.engine.buttons import say
from bot.engine.rendering import ReportRenderer
from bot.framework import CommandContext
from bot.wording import EVERYONE, PUBLIC, Audience, Restricted, commas, dots


def add_remarks(ctx: CommandContext) -> None:
    # On their own, even the remarks would tell the table that someone unseen has acted.
    audience = Audience.of(ctx.speaker.id) if _is_unseen(ctx) else EVERYONE
    with ctx.report.only_for(audience):
        _remark(ctx, audience)


def _is_unseen(ctx: CommandContext) -> bool:
    fight = ctx.channel.fight
    has_hidden = fight and any(fighter.hidden for fighter in fight.fighters)
    return bool(has_hidden) and not ReportRenderer(ctx.report, ctx.language).text(PUBLIC)


def _remark(ctx: CommandContext, readers: Audience) -> None:
    report, args = ctx.report, ctx.args
    if args.comment:
        comment = say("comment", text=args.comment)
        report.sections[0].lines.insert(
            0, Line(comment if readers == EVERYONE else Restricted(comment, readers))
        )
    labels = []
    if args.actor and not ctx.used_actor:
        labels.append(say("label.actor", name=args.actor.text))
    if args.targets and not ctx.used_targets:
        labels.append(say("label.target", names=commas(word.text for word in args.targets)))
    if labels:
        report.add(say("label.only", labels=dots(labels)))
    typed = [
        Restricted(f.value, audience, "?")
        for f, audience in ctx.recorded_dice.drawn
        if f.origin == "typed"
    ]
    if typed:
        report.add(say("typed", faces=commas(typed)))
    if ctx.recorded_dice.unused_typed:
        report.add(say("unused", faces=commas(ctx.recorded_dice.unused_typed)))
    if assumed := ctx.rules.assumptions:
        values = (say("value", name=s.help("title"), value=s.shown(s.default)) for s in assumed)
        report.add(say("assumed", values=commas(values)))
