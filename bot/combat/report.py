"""What a command has to tell, as data. All of it has an audience, and secrecy is the default.

Whatever is added reaches only those who may know of the action in hand (see `acting`) and of
every fighter that it names. Workings and facts reach only those who may see the numbers too.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeAlias

from msgspec import Struct, structs

from bot.combat.buttons import Button
from bot.combat.fight import AnyFighter
from bot.combat.modifiers import Modifier
from bot.combat.rules import Rule, Setting
from bot.combat.secrecy import Parties, who_sees
from bot.combat.wording import say
from bot.wording import EVERYONE, Audience, Joined, Restricted, Value, commas

Fact: TypeAlias = str | int | float | bool | Sequence["Fact"] | Mapping[str, "Fact"] | None
Tone = Literal["neutral", "success", "critical", "mixed", "failure", "fumble", "refused"]
#: Bytes, or a picklable function that makes them in a worker process.
Content: TypeAlias = bytes | Callable[[], bytes]


class Line(Struct, frozen=True):
    value: Value
    #: Arithmetic, which moves behind a button when the reply grows long.
    is_working: bool = False
    #: A lasting consequence. Of an automated turn, the chat shows only these and the headline.
    is_result: bool = False
    #: Always behind the details button, like an assumption that was told before.
    is_detail: bool = False


@dataclass(slots=True)
class Section:
    headline: Value = ""
    lines: list[Line] = field(default_factory=list)
    #: Of an automated turn, which the chat tells in short.
    is_brief: bool = False
    #: Its headline and workings wait for an answer, which takes their place in the chat.
    is_provisional: bool = False
    #: How it turned out. A reader gets the last that they may see.
    tones: list[tuple[Tone, Audience]] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Attachment:
    name: str
    content: Content
    audience: Audience = EVERYONE
    otherwise: Content | None = None


@dataclass(slots=True)
class Report:
    """What one command tells: lines, facts, buttons and files, each with its audience."""

    sections: list[Section] = field(default_factory=lambda: [Section()])
    #: Of each, a reader gets the last value that they may see.
    facts: dict[str, list[tuple[Fact, Audience]]] = field(default_factory=dict)
    rules: list[tuple[Rule, Audience]] = field(default_factory=list)
    #: The assumed values that were read, by their key.
    assumptions: dict[str, tuple[Setting[Any], Audience]] = field(default_factory=dict)
    buttons: list[Button] = field(default_factory=list)
    attachments: list[Attachment] = field(default_factory=list)
    pings: list[str] = field(default_factory=list)
    #: Whose sheets someone else has changed. They are notified even of a secret command.
    owners_told: list[str] = field(default_factory=list)
    #: Answered to the speaker alone.
    private: bool = False
    #: What was typed is secret. Discord shows it above a public answer, so the speaker gets a
    #: private one, and the channel a message of its own.
    hides_input: bool = False
    #: A private answer takes the place of the private message whose button was pressed.
    replaces_pressed: bool = False
    #: Who sees a roll with `geheim` or `blind`, and what the others read instead.
    secrecy: Audience = EVERYONE
    secrecy_notice: Value = ""
    #: Outside `acting`, the actor and the targets that the command has resolved.
    parties: Parties = field(default_factory=Parties)
    _limit: Audience = EVERYONE

    # Scopes

    @property
    def audience(self) -> Audience:
        """The widest audience that anything added now can have."""
        return self.parties.witnesses & self._limit

    @contextmanager
    def acting(self, actor: AnyFighter | None, *targets: AnyFighter | None) -> Iterator[None]:
        """Report what is added within as an action of `actor` on `targets`.

        Whoever sees a target then sees the lines, buttons and dice, and reads a hidden actor as
        "Someone". Without this scope, a command that involves anyone hidden is not seen at all. If
        no party is in the fight, the readers stay those of the outer scope.
        """
        outer = self.parties
        self.parties = Parties(actor, tuple(target for target in targets if target), is_felt=True)
        try:
            with self.only_for(EVERYONE if self.parties.has_fighters else outer.witnesses):
                yield
        finally:
            self.parties = outer

    @contextmanager
    def only_for(self, audience: Audience) -> Iterator[None]:
        """Keep all that is added within to `audience`, whoever acts."""
        wider = self._limit
        self._limit = wider & audience
        try:
            yield
        finally:
            self._limit = wider

    @contextmanager
    def last_line_first(self) -> Iterator[None]:
        """Put the last line that is added within above the others: a result above its workings."""
        lines = self.sections[-1].lines
        first = len(lines)
        yield
        lines.insert(first, lines.pop())

    # What anyone present can watch

    def lead(self, headline: Value, tone: Tone | None = None, *, outcome: str = "") -> None:
        """What happened in one line, above the section's other lines. The last call wins.

        `outcome` says the same to the JSON lines, as a public fact.
        """
        section, readers = self.sections[-1], self._readers_of(headline)
        section.headline = _restricted(headline, readers, section.headline)
        if tone:
            section.tones.append((tone, readers))
        if outcome:
            self.public_fact(outcome=outcome)

    def section(self) -> None:
        """Begin a further block, with a headline of its own."""
        self.sections.append(Section())

    def mark_provisional(self) -> None:
        """This section's headline and workings wait for an answer, which then takes their place."""
        self.sections[-1].is_provisional = True

    def add(self, line: Value, *rules: Rule, audience: Audience = EVERYONE) -> None:
        """A line on what happened. A number in it that is a fighter's goes through `restrict`."""
        self._append(line, rules, audience)

    def result(self, line: Value, *rules: Rule, audience: Audience = EVERYONE) -> None:
        """A line on what stays, such as a wound or a fall. Even the shortest telling keeps it."""
        self._append(line, rules, audience, is_result=True)

    def detail(self, line: Value, *rules: Rule, audience: Audience = EVERYONE) -> None:
        """A line that few need, which the chat keeps behind the details button."""
        self._append(line, rules, audience, is_detail=True)

    def warn(self, line: Value, *rules: Rule, audience: Audience = EVERYONE) -> None:
        """A warning, once in a section however many fighters of a group give cause."""
        self.add_once(say("warning", line=line), *rules, audience=audience)

    def add_once(self, line: Value, *rules: Rule, audience: Audience = EVERYONE) -> None:
        """A line, unless the section has it already."""
        self.add(line, *rules, audience=audience)
        *earlier, added = self.sections[-1].lines
        if added in earlier:
            self.sections[-1].lines.pop()

    def cite(self, *rules: Rule, audience: Audience = EVERYONE) -> None:
        """Record that rules applied, without a line of their own."""
        self.rules += [(rule, audience & self.audience) for rule in rules]

    def assume(self, setting: Setting[Any]) -> None:
        """Record that an assumed value counted, so that the reply mentions it."""
        _, earlier = self.assumptions.get(setting.key, (setting, self.audience))
        self.assumptions[setting.key] = setting, earlier | self.audience

    def public_fact(self, **facts: Fact) -> None:
        """Add facts to the JSON lines that tell no fighter's numbers, such as the outcome."""
        self.fact(EVERYONE, **facts)

    def offer(self, *buttons: Button) -> None:
        """Add buttons to the reply."""
        self.buttons += map(self.secured, buttons)

    def attach(self, attachment: Attachment) -> None:
        self.attachments.append(replace(attachment, audience=attachment.audience & self.audience))

    def ping(self, user: str | None) -> None:
        """Notify a user, unless the channel is not to know why."""
        if user and user not in self.pings and self.audience == EVERYONE:
            self.pings.append(user)

    # Numbers. Without an audience, they are for those who may see the stats of all parties.

    def working(self, line: Value, *rules: Rule, audience: Audience | None = None) -> None:
        """A line of arithmetic."""
        self._append(line, rules, audience or self.parties.who_sees_numbers, is_working=True)

    def modifiers(self, modifiers: Sequence[Modifier], audience: Audience | None = None) -> Value:
        """The modifiers as they stand in a sum. Their rules are cited to `audience`."""
        counting = [modifier for modifier in modifiers if modifier.amount]
        rules = (each.rule for each in counting if each.rule)
        self.cite(*rules, audience=audience or self.parties.who_sees_numbers)
        return Joined(tuple(counting))

    def fact(self, audience: Audience | None = None, /, **facts: Fact) -> None:
        """Add facts to the JSON lines."""
        readers = (audience or self.parties.who_sees_numbers) & self.audience
        for name, value in facts.items():
            self.facts.setdefault(name, []).append((value, readers))

    def _readers_of(self, value: Value) -> Audience:
        return self.audience & self.parties.who_may_read(value)

    def _append(self, line: Value, rules: Sequence[Rule], audience: Audience, **kind: bool) -> None:
        readers = audience & self._readers_of(line)
        if rules:
            self.cite(*rules, audience=readers)
            line = say("cited", line=line, rules=commas(rules))
        self.sections[-1].lines.append(Line(_restricted(line, readers), **kind))

    def secured(self, button: Button) -> Button:
        """The button, narrowed to those who may know of it. A menu loses entries on the hidden."""
        readers = button.audience & self._readers_of(button.label)
        if button.action:
            return structs.replace(button, audience=readers & who_sees(*button.action.fighters))
        entries = [
            ((label, sent), readers & self.parties.who_may_read(label) & who_sees(*sent.fighters))
            for label, sent in button.choices
        ]
        if entries and all(allowed != readers for _, allowed in entries):
            readers = entries[0][1]
        kept = tuple(entry for entry, allowed in entries if allowed & readers == readers)
        return structs.replace(button, audience=readers, choices=kept)


def _restricted(value: Value, audience: Audience, otherwise: Value = "") -> Value:
    return value if audience == EVERYONE else Restricted(value, audience, otherwise)
