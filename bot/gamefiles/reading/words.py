"""A game's own words: the keys that it declares, and what `[words]` calls them."""

import re

from bot.arguments import fold
from bot.arguments.kinds import localised
from bot.formulas import fold_name, is_name
from bot.gamefiles.definition import Name
from bot.gamefiles.entries import Entry
from bot.gamefiles.reading.tables import keyed, listed
from bot.gamefiles.wording import say
from bot.wording import LANGUAGES, Value
from bot.wording.markup import one_line
from bot.wording.render import TextRenderer

LONGEST_WORD = 40
LONGEST_TEXT = 300
MOST_WORDS = 2000
MOST_SPELLINGS = 8
#: Keys that have their German and English words already.
USUAL = ("critical", "success", "mixed", "failure", "fumble", "hit", "miss", "damage", "healing")


def text_of(entry: Entry, longest: int = LONGEST_TEXT) -> Value:
    return localised(both_languages(entry, longest))


def both_languages(entry: Entry, longest: int, *more_keys: str) -> tuple[str, str]:
    """One text for all, or `{ de = "…", en = "…" }`."""
    given = entry.fields(*LANGUAGES, *more_keys) if isinstance(entry.value, dict) else {"de": entry}
    texts = [_line(given[language], longest) for language in LANGUAGES if language in given]
    if not texts:
        raise entry.mistake(say("file.no_language"))
    return texts[0], texts[-1]


def _line(entry: Entry, longest: int) -> str:
    text = " ".join(one_line(entry.text(longest)).split())
    if not any(map(str.isalnum, text)):
        raise entry.mistake(say("file.empty"))
    return text


class Words:
    def __init__(self, table: Entry | None) -> None:
        self._entries = {fold_name(each.key): each for each in keyed(table, MOST_WORDS)}
        #: Each key, with how it was first written.
        self._declared: dict[str, str] = {}
        self._by_entry_key: dict[str, Name] = {}

    def name(self, entry: Entry) -> Name:
        """The name that an entry's key declares."""
        key = entry.key
        if key in self._by_entry_key:
            return self._by_entry_key[key]
        if "." in key or not is_name(key):
            word = key[:LONGEST_WORD]
            mended = "_".join(re.findall(r"\w+", word))
            valid = [mended] if mended != word and is_name(mended) else []
            raise entry.mistake(say("file.no_name", word=word), word, valid)
        return self._by_entry_key.setdefault(key, self.name_in(entry, key))

    def name_in(self, entry: Entry, text: str) -> Name:
        """The name that a text of the entry declares, such as an outcome."""
        written = " ".join(one_line(text).split())
        if len(written) > LONGEST_WORD or not written.lstrip("_")[:1].isalpha():
            raise entry.mistake(say("file.bad_word", most=LONGEST_WORD))
        return self.name_for(written)

    def name_for(self, written: str) -> Name:
        key = fold_name(written)
        self._declared.setdefault(key, written)
        german, english, *more = self._words_for(key, written.replace("_", " ").strip())
        others, taken = (
            {fold(each): each for each in (*more, written)},
            (fold(german), fold(english)),
        )
        further = (each for form, each in others.items() if form not in taken)
        return Name(key, localised((german, english)), (german, english, *further))

    def as_written(self, name: str) -> str:
        """A folded name, dotted or not, with the umlauts and capitals of the file."""
        return ".".join(self._declared.get(part, part) for part in name.split("."))

    def _words_for(self, key: str, plain: str) -> list[str]:
        if entry := self._entries.get(key):
            words = both_languages(entry, LONGEST_WORD, "also")
            is_table = isinstance(entry.value, dict)
            also = entry.fields(*LANGUAGES, "also").get("also") if is_table else None
            return [*words, *(_line(each, LONGEST_WORD) for each in listed(also, MOST_SPELLINGS))]
        if key in USUAL:
            return [TextRenderer(language).plain(say(f"usual.{key}")) for language in LANGUAGES]
        return [plain, plain]

    def refuse_unused(self) -> None:
        """A word for nothing is most likely a slip in its key."""
        for key, entry in self._entries.items():
            if key not in self._declared:
                valid = sorted(self._declared.values())
                raise entry.mistake(say("file.unused_word"), entry.key, valid)
