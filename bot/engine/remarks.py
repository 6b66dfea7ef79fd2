"""What every reply owns up to, whatever the command: typed dice, assumptions, labels."""

from bot.calls import Call
from bot.engine.controls import say
from bot.engine.telling import Telling
from bot.table.report import Line
from bot.wording import EVERYONE, PUBLIC, Audience, Veiled, commas, dots


def add_remarks(call: Call) -> None:
    # On their own, even the remarks would tell the table that someone unseen has acted.
    audience = Audience.of(call.speaker.id) if _is_unseen(call) else EVERYONE
    with call.report.only_for(audience):
        _remark(call, audience)


def _is_unseen(call: Call) -> bool:
    fight = call.room.fight
    has_hidden = fight and any(fighter.hidden for fighter in fight.fighters)
    return bool(has_hidden) and not Telling(call.report, call.language).text(PUBLIC)


def _remark(call: Call, readers: Audience) -> None:
    report, args = call.report, call.args
    if args.comment:
        comment = say("comment", text=args.comment)
        report.sections[0].lines.insert(
            0, Line(comment if readers == EVERYONE else Veiled(comment, readers))
        )
    labels = []
    if args.actor and not call.used_actor:
        labels.append(say("label.actor", name=args.actor.text))
    if args.targets and not call.used_targets:
        labels.append(say("label.target", names=commas(word.text for word in args.targets)))
    if labels:
        report.add(say("label.only", labels=dots(labels)))
    typed = [
        Veiled(f.value, audience, "?") for f, audience in call.cup.drawn if f.origin == "typed"
    ]
    if typed:
        report.add(say("typed", faces=commas(typed)))
    if call.cup.unused_typed:
        report.add(say("unused", faces=commas(call.cup.unused_typed)))
    if assumed := call.rules.assumptions:
        values = (say("value", name=s.help("title"), value=s.shown(s.default)) for s in assumed)
        report.add(say("assumed", values=commas(values)))
