"""What a command has to tell, as data. Every line and fact has an audience."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

from bot.combat.buttons import Button
from bot.combat.fight import say
from bot.combat.rules import Rule
from bot.wording import EVERYONE, Audience, Joined, Restricted, Value, commas

Fact: TypeAlias = str | int | float | bool | Sequence["Fact"] | Mapping[str, "Fact"] | None
Tone = Literal["neutral", "success", "critical", "mixed", "failure", "fumble", "refused"]
#: Bytes, or a picklable function that makes them in a worker process.
Content: TypeAlias = bytes | Callable[[], bytes]


@dataclass(frozen=True, slots=True)
class Line:
    value: Value
    #: Arithmetic, which moves behind a button when the reply grows long.
    is_working: bool = False


@dataclass(slots=True)
class Section:
    headline: Value | None = None
    lines: list[Line] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Attachment:
    name: str
    content: Content
    audience: Audience = EVERYONE
    otherwise: Content | None = None


@dataclass(frozen=True, slots=True)
class Modifier:
    """A named step of a sum: "− 6 (Getümmel)"."""

    amount: int
    reason: Value
    rule: Rule | None = None

    def worded(self) -> Value:
        return say("modifier", amount=self.amount, reason=self.reason)


def total(modifiers: Iterable[Modifier]) -> int:
    return sum(modifier.amount for modifier in modifiers)


@dataclass(slots=True)
class Report:
    sections: list[Section] = field(default_factory=lambda: [Section()])
    tone: Tone = "neutral"
    facts: dict[str, tuple[Fact, Audience]] = field(default_factory=dict)
    rules: list[tuple[Rule, Audience]] = field(default_factory=list)
    buttons: list[Button] = field(default_factory=list)
    attachments: list[Attachment] = field(default_factory=list)
    pings: list[str] = field(default_factory=list)
    #: Answered to the speaker alone.
    private: bool = False
    _audience: Audience = EVERYONE

    @contextmanager
    def only_for(self, audience: Audience) -> Iterator[None]:
        """Narrow every line, fact and rule within, as for all that a hidden fighter does."""
        wider = self._audience
        self._audience = wider & audience
        try:
            yield
        finally:
            self._audience = wider

    def lead(self, headline: Value, tone: Tone | None = None) -> None:
        """The outcome in one line, above the section's other lines. The last call wins."""
        if self._audience != EVERYONE:
            headline = Restricted(headline, self._audience)
        self.sections[-1].headline = headline
        self.tone = tone or self.tone

    def section(self) -> None:
        """Begin a further block, with a headline of its own."""
        self.sections.append(Section())

    def add(self, line: Value, *rules: Rule, audience: Audience = EVERYONE) -> None:
        self._append(line, rules, audience, is_working=False)

    def working(self, line: Value, *rules: Rule, audience: Audience = EVERYONE) -> None:
        self._append(line, rules, audience, is_working=True)

    def warn(self, line: Value, *rules: Rule, audience: Audience = EVERYONE) -> None:
        """Once in a section, however many fighters of a group give cause."""
        self.add(say("warning", line=line), *rules, audience=audience)
        *earlier, warning = self.sections[-1].lines
        if warning in earlier:
            self.sections[-1].lines.pop()

    def cite(self, *rules: Rule, audience: Audience = EVERYONE) -> None:
        """Record that rules applied, without a line of their own."""
        self.rules += [(rule, audience & self._audience) for rule in rules]

    def steps(self, modifiers: Sequence[Modifier], audience: Audience = EVERYONE) -> Value:
        """The modifiers as they stand in a sum; their rules are cited."""
        counting = [modifier for modifier in modifiers if modifier.amount]
        self.cite(*(each.rule for each in counting if each.rule), audience=audience)
        return Joined(tuple(counting))

    def fact(self, audience: Audience = EVERYONE, /, **facts: Fact) -> None:
        audience &= self._audience
        self.facts.update({name: (value, audience) for name, value in facts.items()})

    def offer(self, *buttons: Button) -> None:
        self.buttons += [replace(o, audience=o.audience & self._audience) for o in buttons]

    def attach(self, attachment: Attachment) -> None:
        self.attachments.append(attachment)

    def _append(
        self, line: Value, rules: Sequence[Rule], audience: Audience, *, is_working: bool
    ) -> None:
        if rules:
            self.cite(*rules, audience=audience)
            line = say("cited", line=line, rules=commas(rules))
        if (audience := audience & self._audience) != EVERYONE:
            line = Restricted(line, audience)
        self.sections[-1].lines.append(Line(line, is_working))
