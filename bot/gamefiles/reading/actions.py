"""Reading checks, attacks and defences, and what damage and healing do."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, cast

from bot.arguments import SWITCH
from bot.formulas import Result
from bot.gamefiles.definition import (
    ONE,
    ZERO,
    ActionDefinition,
    Calculation,
    Name,
    Need,
    Outcome,
    SheetDefinition,
    Variable,
)
from bot.gamefiles.entries import Entry
from bot.gamefiles.kinds import WHOLE
from bot.gamefiles.reading.formulas import FormulaReader, Known, sample_of
from bot.gamefiles.reading.likeness import Written
from bot.gamefiles.reading.sheet import MOST_VALUES
from bot.gamefiles.reading.steps import StepReader, read_rolls
from bot.gamefiles.reading.tables import flag_in, listed, one_among, required, word_in
from bot.gamefiles.reading.words import text_of
from bot.gamefiles.wording import say

MOST_DEFENCES = 8
MOST_SHOWN = 8
#: What `/do` takes beside an action's inputs.
DO_OPTIONS = ("abwehr", "defence", "defense", "entfernung", "distance")
_TONES = ("critical", "success", "mixed", "failure", "fumble")
_TONE_OF_WORD = {
    **{tone: tone for tone in _TONES},
    **dict.fromkeys(("hit", "erfolg", "treffer"), "success"),
    **dict.fromkeys(("miss", "fehlschlag", "misserfolg", "daneben"), "failure"),
    **dict.fromkeys(("critical success", "kritischer erfolg"), "critical"),
    **dict.fromkeys(("partial success", "mixed success", "teilerfolg"), "mixed"),
    **dict.fromkeys(("critical failure", "kritischer fehlschlag", "patzer"), "fumble"),
}


@dataclass
class ActionReader:
    """Reads in two passes, since steps can name any action, and the two sides read each other."""

    formulas: FormulaReader
    sheet: SheetDefinition
    of_sheet: Known
    actions: dict[str, ActionDefinition] = field(default_factory=dict)
    #: The names that each action defines, and all that its steps can read.
    _results: dict[str, dict[str, Result]] = field(default_factory=dict)
    _known: dict[str, dict[str, Result]] = field(default_factory=dict)

    def read_roll(self, key: str, written: Written, defences: list[str]) -> None:
        """All but the steps. Attacks must come before the defences."""
        single, formulas, role = written.single, self.formulas, cast(Any, written.role)
        target = word_in(single, "target", "nobody", "enemy", "ally", "anyone")
        absent = self._of_other_side("attack", self._attacks_read_by(key, written))
        formulas.names_read.discard("modifier")
        results: dict[str, Result] = {"modifier": 0, "distance": 0, "measured": False}
        # One roll for several targets cannot depend on any of them.
        has_several = word_in(single, "targets", "one", "several") == "several"
        of_other = {} if has_several else self._of_other(role, target)
        known = {**self.of_sheet, **of_other, **absent, **results}
        inputs = dict(self._input(each, known) for each in written.rows["takes"])
        if role == "health":
            inputs = {"amount": Variable(formulas.words.name_for("amount"), ZERO, WHOLE), **inputs}
        results |= {name: sample_of(each.default, known) for name, each in inputs.items()}
        known |= results
        uses = self._list_in(single.get("uses"))
        usual_cost = ONE if role == "attack" else ZERO
        action = ActionDefinition(
            name=formulas.words.name(written.entry),
            role=role,
            text=text_of(single["text"]) if "text" in single else "",
            inputs=inputs,
            uses=uses,
            is_usual=all(each.uses != uses for each in self.actions.values()),
            rolled_on=[
                one_among(each, self.sheet.values, say("what.value"))
                for each in listed(single.get("on"), MOST_VALUES)
            ],
            target="enemy" if role == "attack" else target,
            reach=formulas.optional(single.get("reach"), self.of_sheet),
            needs=[self._need(each, known) for each in written.rows["needs"]],
            cost=formulas.optional(single.get("cost"), known) or usual_cost,
            prefer=formulas.optional(single.get("prefer"), known) or ZERO,
            defences=[
                one_among(each, defences, say("what.defence"))
                for each in listed(single.get("defences"), MOST_DEFENCES)
            ],
            has_several_targets=has_several,
            is_automatic=flag_in(single, "automatic"),
            is_internal=flag_in(single, "hidden"),
            absent=absent,
        )
        rolls = read_rolls(formulas, written.rows["roll"], known)
        outcomes = list(self._outcomes(single.get("outcomes"), known))
        results |= {roll.name.key: known[roll.name.key] for roll in rolls}
        results |= {"outcome": "none", "success": False}
        known |= results
        is_of_a_turn = action.target != "nobody" or not (
            action.cost.is_zero and action.prefer.is_zero
        )
        self.actions[key] = replace(
            action,
            rolls=rolls,
            outcomes=outcomes,
            buttons=dict(self._button(each, inputs, known) for each in written.rows["buttons"]),
            defended=formulas.optional(single.get("defended"), known),
            is_in_menu=flag_in(single, "menu", default=is_of_a_turn),
            hit=formulas.optional(single.get("hit"), known),
            reads_modifier="modifier" in formulas.names_read,
        )
        self._results[key], self._known[key] = results, known

    def read_steps(self, key: str, written: Written, steps: StepReader) -> None:
        action, known = self.actions[key], self._known[key]
        absent = {**action.absent, **self._of_other_side("defence", list(action.defences))}
        self.formulas.names_read.discard("modifier")
        first = steps.read(written.rows["first"], known)
        known |= self._of_other(action.role, action.target)
        known |= absent | ({"hit": False} if action.role in ("attack", "defence") else {})
        read = steps.read(written.rows["then"], known, has_target=action.target != "nobody")
        rolls = [*action.rolls, *(roll for step in (*first, *read) for roll in step.rolls)]
        names: dict[str, Name] = {name: each.name for name, each in action.inputs.items()}
        names |= {roll.name.key: roll.name for roll in rolls}
        entries = listed(written.single.get("show"), MOST_SHOWN)
        shown = [one_among(each, names, say("what.roll")) for each in entries]
        reads_modifier = action.reads_modifier or "modifier" in self.formulas.names_read
        self.actions[key] = replace(
            action,
            first_steps=first,
            steps=read,
            shown={name: names[name] for name in shown},
            absent=absent,
            reads_modifier=reads_modifier,
        )

    # The other side

    def _attacks_read_by(self, key: str, written: Written) -> list[str]:
        """A defence's own attacks, and then the rest, whose names it may have taken over."""
        attacks = [name for name, each in self.actions.items() if key in each.defences]
        if written.role == "defence" and not attacks:
            raise written.entry.mistake(say("file.unused_defence"))
        others = (name for name, each in self.actions.items() if attacks and each.role == "attack")
        return list(dict.fromkeys([*attacks, *others]))

    def _of_other_side(self, prefix: str, keys: list[str]) -> dict[str, Result]:
        results = (self._results[key] for key in reversed(keys))
        found = {f"{prefix}.{name}": _blank(each[name]) for each in results for name in each}
        return found | ({"attack.success": True} if keys and prefix == "attack" else {})

    def _of_other(self, role: str, target: str) -> dict[str, Result]:
        if role not in ("attack", "defence") and target == "nobody":
            return {}
        prefix = "attacker" if role == "defence" else "target"
        return {f"{prefix}.{name}": sample for name, sample in self.of_sheet.items()}

    # The parts of an action

    def _list_in(self, entry: Entry | None) -> str | None:
        if entry is None or entry.value is False:
            return None
        return one_among(entry, self.sheet.lists, say("what.list"))

    def _input(self, entry: Entry, known: Known) -> tuple[str, Variable]:
        name = self.formulas.declare(entry, DO_OPTIONS)
        if entry.value == "?":
            return name.key, Variable(name, None, WHOLE)
        variable = self.formulas.variable(entry, name)
        assert variable.default
        self.formulas.check(entry, variable.default, known)
        sample = sample_of(variable.default, known)
        return name.key, self.formulas.typed_like(variable, sample, "attack.")

    def _need(self, entry: Entry, known: Known) -> Need:
        fields = entry.fields("if", "else") if isinstance(entry.value, dict) else {"if": entry}
        condition = self.formulas.read(place := required(entry, fields, "if"), known)
        for name in sorted(condition.names):
            head, _, rest = name.partition(".")
            if head == "target" and rest not in self.sheet.public:
                raise place.mistake(say("file.secret_need", word=name))
        return Need(condition, text_of(fields["else"]) if "else" in fields else "")

    def _button(
        self, entry: Entry, inputs: Mapping[str, Variable], known: Known
    ) -> tuple[str, Calculation]:
        switches = [key for key, each in inputs.items() if each.kind is SWITCH]
        key = one_among(entry, switches, say("what.switch"), entry.key)
        return key, self.formulas.read(entry, known)

    def _outcomes(self, entry: Entry | None, known: Known) -> Iterator[Outcome]:
        rows = listed(entry)
        for row in rows:
            fields = row.fields("if", "is", "counts_as")
            word = required(row, fields, "is")
            name = self.formulas.words.name_in(word, word.text())
            if ("if" in fields) == (row is rows[-1]):
                raise row.mistake(say("file.last_outcome"))
            tone = fields["counts_as"].one_of(*_TONES) if "counts_as" in fields else None
            if (tone := tone or _TONE_OF_WORD.get(name.key)) is None and not name.is_helper:
                raise row.mistake(say("file.counts_as", word=word.text()), valid=_TONES)
            yield Outcome(name, self.formulas.optional(fields.get("if"), known), cast(Any, tone))


def _blank(sample: Result) -> Result:
    """Nothing, of the same kind."""
    return "none" if isinstance(sample, str) else False if isinstance(sample, bool) else 0
