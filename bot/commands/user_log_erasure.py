"""Taking a user out of a server's log: their own entries, and what those of others say of them."""

import re
from collections.abc import Collection, Iterable

from msgspec import structs

from bot.store.log import Body, Entry, Log, StoredButton, Views, delete_entries
from bot.wording.markup import escape

GONE = "…"
#: Their replies repeat those of others, or name people other than by a mention.
_QUOTING = ("details", "undo", "redo", "fix", "stats")


def erase_from_log(log: Log, user: str, name: str, fights_going_on: Collection[str]) -> None:
    """In a fight that goes on, a blank stays for each entry: buttons and undo steps hang on it."""
    own = list(log.of_user(user))
    names = {name, *(entry.body.user_name for entry in own)}
    traces = _Traces(user, names, (entry.body for entry in own))
    needles = [user, *names, *map(escape, names)]
    for entry in list(log.holding(needles, fields=["message"], commands=_QUOTING)):
        if entry.user == user:
            continue
        if entry.body.replay and entry.body.replay.user == user:  # A GM's fix of their command.
            own.append(entry)
        elif (body := traces.removed_from(entry)) != entry.body:
            log.rewrite(structs.replace(entry, body=body))
    for entry in own:
        if entry.ok and entry.fight in fights_going_on:
            log.rewrite(structs.replace(entry, user="", ok=False, body=traces.blank(entry.body)))
    delete_entries(log.db, [e.id for e in own if not (e.ok and e.fight in fights_going_on)])


class _Traces:
    def __init__(self, user: str, names: Iterable[str], own: Iterable[Body]) -> None:
        self._user = user
        self._id = _any_word([f"<@{user}>", f"<@!{user}>", user])
        self._name = _any_word(form for name in names for form in (name, escape(name)))
        self._lines = {
            _unmarked(line)
            for body in own
            for text in (body.message, body.views.public, body.views.gm, *body.views.users.values())
            for line in (text or "").splitlines()
        } - {""}

    def blank(self, body: Body) -> Body:
        """Only the buttons that the fight is waiting for still work."""
        buttons = [self._button(each) if each.in_prompt else _DEAD for each in body.buttons]
        return Body(GONE, "", body.command, Views(body.views.public and GONE), buttons=buttons)

    def removed_from(self, entry: Entry) -> Body:
        body, user = entry.body, self._user
        quotes = body.command in _QUOTING

        def cleaned(text: str) -> str:
            if quotes:
                text = "\n".join(
                    GONE if self._is_theirs(each) else each for each in text.split("\n")
                )
            if quotes or not body.is_event:  # In the story, the same name would be a fighter's.
                text = self._name.sub(GONE, text)
            return self._id.sub(GONE, text)

        views = Views(
            cleaned(body.views.public),
            body.views.gm and cleaned(body.views.gm),
            {each: cleaned(text) for each, text in body.views.users.items() if each != user},
        )
        is_shared = any(map(self._is_theirs, body.message.splitlines()))
        names_them = body.replay and any(map(self._id.search, body.replay.texts))
        return structs.replace(
            body,
            line=self._id.sub(GONE, body.line),
            views=views,
            gm=None if body.gm == user else body.gm,
            buttons=list(map(self._button, body.buttons)),
            message="" if is_shared else cleaned(body.message),
            is_amendable=body.is_amendable and not is_shared,
            replay=None if names_them else body.replay,
        )

    def _is_theirs(self, line: str) -> bool:
        return _unmarked(line) in self._lines

    def _button(self, button: StoredButton) -> StoredButton:
        user = self._user
        if button.only_for == user or any(f"{user}>" in each.line for each in button.choices):
            return _DEAD
        return structs.replace(
            button,
            shown_to=button.shown_to and [each for each in button.shown_to if each != user],
            meant_for=None if button.meant_for == user else button.meant_for,
        )


#: It keeps the place of a button, since the others are found by theirs.
_DEAD = StoredButton("", [])


def _unmarked(line: str) -> str:
    return line.replace("**", "")


def _any_word(words: Iterable[str]) -> re.Pattern[str]:
    longest_first = sorted(filter(None, words), key=len, reverse=True)
    return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")
