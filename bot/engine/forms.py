"""Forms: a press opens one, and what is filled in completes the button's command."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.combat.buttons import Form
from bot.engine.messages import LONGEST_LINE, Message, Response, ShownForm
from bot.engine.wording import say
from bot.store.log import StoredField, StoredForm
from bot.wording import Language, Refusal, dots, lines
from bot.wording.render import TextRenderer
from grammar.command import quote, without_quotes


@dataclass
class FormWanted(Exception):
    """Ends a press that is allowed, before anything is stored: its form has to be filled in."""

    token: str
    line: str
    form: StoredForm

    def response(self, language: Language) -> Response:
        """Its text says what to type, for wherever no form can be shown."""
        fields = self.form.fields
        blanks = [each.value or "…" for each in fields]
        typed = say(
            "form.type", title=self.form.title, line=f"/{_joined(self.line, fields, blanks)}"
        )
        legend = (
            say("form.field", name=each.key or "…", about=dots((each.label, each.hint)))
            for each in fields
        )
        text = TextRenderer(language).markdown(lines((typed, *legend)))
        shown = ShownForm(self.token, self.form.title, fields)
        return Response(True, language, Message(text, text), tone="neutral", form=shown)


def store(form: Form, reader: TextRenderer) -> StoredForm:
    fields = [
        StoredField(
            each.key,
            reader.plain(each.label),
            reader.plain(each.hint),
            reader.plain(each.value),
            each.is_required,
            each.is_long,
        )
        for each in form.fields
    ]
    return StoredForm(reader.plain(form.title), fields)


def filled_in(line: str, form: StoredForm, answers: Sequence[str]) -> str:
    """The button's line with the answers, as it could have been typed."""
    if len(answers) != len(form.fields):
        raise Refusal(say("stale"))
    for field, answer in zip(form.fields, answers, strict=True):
        if field.is_required and not answer.strip():
            raise Refusal(say("form.missing", label=field.label))
    if len(whole := _joined(line, form.fields, answers)) > LONGEST_LINE:
        raise Refusal(say("too_long", most=LONGEST_LINE))
    return whole


def _joined(line: str, fields: Sequence[StoredField], answers: Sequence[str]) -> str:
    """Free text comes last, where a `#` in it cannot swallow another field."""
    given = [(each.key, text.strip()) for each, text in zip(fields, answers, strict=True)]
    options = (f"{key}:{quote(without_quotes(text))}" for key, text in given if key and text)
    return " ".join((line, *options, *(text for key, text in given if text and not key)))
