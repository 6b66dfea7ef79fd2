"""What every reply owns up to, whatever the command: typed dice, assumptions, labels."""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_

from bot.combat.report import Line
from bot.engine.rendering import ReportRenderer
from bot.engine.wording import say
from bot.framework.server_context import ServerContext
from bot.wording import EVERYONE, PUBLIC, Audience, Restricted, Value, commas, dots


def add_remarks(ctx: ServerContext) -> None:
    report, remarks = ctx.report, list(_remarks(ctx))
    if not (remarks or ctx.args.comment):
        return
    readers = _readers(ctx)
    if ctx.args.comment:
        comment = Restricted(say("comment", text=ctx.args.comment), readers)
        report.sections[0].lines.insert(0, Line(comment))
    report.sections[-1].lines += [Line(Restricted(remark, readers)) for remark in remarks]


def _readers(ctx: ServerContext) -> Audience:
    """On their own, even the remarks would tell the channel that someone unseen has acted."""
    if ctx.followup.finish:  # Its lines are yet to come.
        return ctx.report.audience
    is_seen = ReportRenderer(ctx.report, ctx.language).text(PUBLIC)
    return EVERYONE if is_seen else Audience.of(ctx.speaker.id)


def _remarks(ctx: ServerContext) -> Iterator[Value]:
    args, used, dice = ctx.args, ctx.fighters.used, ctx.dice
    labels = [say("label.actor", name=word.text) for word in used.unused([args.actor])]
    if targets := used.unused(args.targets):
        labels.append(say("label.target", names=commas(word.text for word in targets)))
    if labels:
        readers = Audience.of(ctx.speaker.id) if ctx.report.hides_input else EVERYONE
        yield Restricted(say("label.only", labels=dots(labels)), readers)
    if typed := [draw for draw in dice.drawn if draw.face.origin == "typed"]:
        faces = [(Restricted(d.face.value, d.seen_by, "?"), d.known_to) for d in typed]
        yield _listing("typed", faces)
    if dice.unused_typed:
        yield say("unused", values=commas(dice.unused_typed))
    if assumed := ctx.report.assumptions.values():
        values = [
            (say("value", name=setting.help("title"), value=setting.shown(setting.default)), by)
            for setting, by in assumed
        ]
        yield _listing("assumed", values)


def _listing(key: str, values: Sequence[tuple[Value, Audience]]) -> Value:
    """Each reader gets the values that they may know of, and with none not even the line."""
    anyone = reduce(or_, (audience for _, audience in values))
    return Restricted(say(key, values=commas(Restricted(*each) for each in values)), anyone)
