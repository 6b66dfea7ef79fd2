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
    traces, unneeded = _Traces(user, name, (entry.body for entry in log.of_user(user))), []
    # Each of their own entries holds one of their names.
    for entry in log.holding([user, *traces.names], fields=["message"], commands=_QUOTING):
        author = entry.body.replay.user if entry.body.replay else None  # Under a GM's `/fix`.
        if user not in (entry.user, author):
            if (body := traces.removed_from(entry)) != entry.body:
                log.rewrite(structs.replace(entry, body=body))
        elif entry.ok and entry.fight in fights_going_on:
            log.rewrite(structs.replace(entry, user="", ok=False, body=traces.blank(entry.body)))
        else:
            unneeded.append(entry.id)
    delete_entries(log.db, unneeded)


class _Traces:
    def __init__(self, user: str, name: str, own: Iterable[Body]) -> None:
        names, lines = {name}, set[str]()
        for body in own:
            names.add(body.user_name)
            texts = (body.message, body.views.public, body.views.gm, *body.views.users.values())
            lines.update(_unmarked("\n".join(filter(None, texts))).splitlines())
        #: As typed, and as they stand in a reply.
        self.names = names | set(map(escape, names))
        self._user, self._lines = user, lines - {""}
        self._id = _any_word([f"<@{user}>", f"<@!{user}>", user])
        self._name = _any_word(self.names)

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
    # Looking behind only after a match lets the search skip ahead, which is many times faster.
    forms = (rf"{word}(?<!\w{word})(?!\w)" for word in map(re.escape, longest_first))
    return re.compile("|".join(forms))
