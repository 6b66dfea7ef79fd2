"""What every reply owns up to, whatever the command: typed dice, assumptions, labels."""

from bot.calls import Call
from bot.engine.controls import say
from bot.table.report import Line
from bot.wording import Veiled, commas, dots


def add_remarks(call: Call) -> None:
    report, args = call.report, call.args
    if args.comment:
        report.sections[0].lines.insert(0, Line(say("comment", text=args.comment)))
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
