"""Reading fighters' names out of a row of words, and giving out names that are free."""

import itertools
import re
from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from bot.arguments import NAME, Word, fold
from bot.arguments.everyday import ALL, BOTH
from bot.arguments.folding import without_number
from bot.arguments.kinds import LONGEST_NAME
from bot.arguments.names import exact_form, finds_any, join_words, nearest
from bot.arguments.targets import LONGEST_UNQUOTED_NAME
from bot.arguments.translations import kinds_meant_by, singulars
from bot.combat import fields
from bot.combat.fight import HEROES, OPPONENTS, AnyFight, AnyFighter
from bot.combat.game import AnyGame
from bot.commands.wording import say
from bot.framework.shared_command_context import SharedCommandContext
from bot.wording import Refusal
from grammar.command import quote

HIDDEN = "verborgen hidden versteckt unsichtbar"
TOGETHER = "gemeinsam together"
_SIDES = {"helden": HEROES, "heroes": HEROES, "gegner": OPPONENTS, "enemies": OPPONENTS}


def fighter_names(ctx: SharedCommandContext) -> Iterator[str]:
    if ctx.fight.stored is None and ctx.rights.may_use_party:
        return (quote(hero.sheet.name) for hero in ctx.party.members())
    return map(quote, ctx.fighters.names())


def side_named(fight: AnyFight, name: str) -> str:
    """Spelt as the fight already spells it."""
    known = {fold(side): side for side in (OPPONENTS, *(each.side for each in fight.fighters))}
    return {**known, **_SIDES}.get(fold(name), name)


def is_fighter(ctx: SharedCommandContext, fight: AnyFight, word: Word) -> bool:
    """Or a group of them."""
    first = word.text.split(",")[0]
    names = (each.name for each in ctx.fighters.visible(fight))
    return word.key is None and bool(finds_any(first, names) or _group(ctx, fight, first))


def _group(ctx: SharedCommandContext, fight: AnyFight, text: str) -> list[AnyFighter]:
    """`gob*`; or, unless that names a fighter, `all` or a side."""
    visible = ctx.fighters.visible(fight)
    if (stem := text.removesuffix("*")) not in ("", text) and text not in ctx.fighters.names():
        return [each for each in visible if fold(each.name).startswith(fold(stem))]
    if finds_any(text, (each.name for each in visible)):
        return []
    side = side_named(fight, text)
    named = [each for each in visible if fold(text) in ALL or each.side == side]
    return named or _of_one_kind(visible, kinds_meant_by(text) if singulars(text) else ())


def _of_one_kind(fighters: Sequence[AnyFighter], kinds: Sequence[str]) -> list[AnyFighter]:
    """Goblin 1 and Goblin 2 are the `goblins`."""
    return [each for each in fighters if without_number(each.name) in map(fold, kinds)]


def take_name(
    ctx: SharedCommandContext, fight: AnyFight, words: Sequence[Word]
) -> tuple[list[AnyFighter], Sequence[Word]]:
    """The fighters that the first words name (`Goblin 2`, `g1,g2`), and the words after them."""
    names = {exact_form(each.name) for each in ctx.fighters.visible(fight)}
    for length in range(min(len(words), LONGEST_UNQUOTED_NAME), 1, -1):
        joined = join_words(words[:length])
        is_one_name = all(word.key is None for word in words[:length]) and "," not in joined.text
        if is_one_name and exact_form(joined.text) in names and not words[0].quoted:
            return [ctx.fighters.named(fight, joined)], words[length:]
    first = words[0]
    is_all = len(words) > 1 and fold(first.text) in (*ALL, *BOTH) and fold(first.text) not in names
    visible = ctx.fighters.visible(fight)
    if is_all and (kind := _of_one_kind(visible, kinds_meant_by(words[1].text))):
        return kind, words[2:]
    parts = [first.text] if first.quoted else filter(None, first.text.split(","))
    groups = (_one_or_group(ctx, fight, replace(first, text=part)) for part in parts)
    return [fighter for group in groups for fighter in group], words[1:]


def _one_or_group(ctx: SharedCommandContext, fight: AnyFight, word: Word) -> list[AnyFighter]:
    ctx.fighters.used.add(word)
    return _group(ctx, fight, word.text) or [ctx.fighters.named(fight, word)]


def take_names(
    ctx: SharedCommandContext, fight: AnyFight, words: Sequence[Word]
) -> list[AnyFighter]:
    """Those that `words` and `ziel:` name, each once."""
    named = [each for word in ctx.args.targets for each in _one_or_group(ctx, fight, word)]
    words = _with_whole_names(ctx, words)
    while words:
        fighters, words = take_name(ctx, fight, words)
        named += fighters
    return _each_once(named)


def _with_whole_names(ctx: SharedCommandContext, words: Sequence[Word]) -> list[Word]:
    """`Goblin 1 2`, `Goblin 1,2` and `Goblin 1-2` each name Goblin 1 and Goblin 2."""
    names = {exact_form(name) for name in ctx.fighters.names()}
    whole: list[Word] = []
    for is_number, group in itertools.groupby(words, lambda word: bool(_numbers_in(word))):
        run = list(group)
        numbers = [(word, number) for word in run for number in _numbers_in(word)]
        if is_number and whole and len(numbers) > 1 and whole[-1].is_bare:
            spelt = [
                replace(word, text=f"{whole[-1].text} {n}", quoted=True) for word, n in numbers
            ]
            is_one_name = exact_form(join_words([whole[-1], *run]).text) in names
            if not is_one_name and exact_form(spelt[0].text) in names:
                whole[-1:] = spelt
                continue
        whole += run
    return whole


def _numbers_in(word: Word) -> list[int]:
    if not word.is_bare:
        return []
    if span := re.fullmatch(r"([0-9]{1,3})[-–]([0-9]{1,3})", word.text):
        return list(range(int(span[1]), int(span[2]) + 1))
    is_list = re.fullmatch(r"[0-9]{1,3}(,[0-9]{1,3})*,?", word.text)
    return [int(each) for each in word.text.split(",") if each] if is_list else []


def subjects_of(
    ctx: SharedCommandContext, fight: AnyFight, named: Sequence[AnyFighter]
) -> list[AnyFighter]:
    """Whom a change is for: `named` and `ziel:`, else `als:`, else a player's own fighter."""
    subjects = _each_once([*named, *take_names(ctx, fight, ())])
    if not subjects and ctx.args.actor:
        subjects = [ctx.fighters.named(fight, ctx.args.actor)]
    if not subjects and not ctx.rights.is_gm and (own := ctx.fighters.own(fight)):
        subjects = [own]
    # With no fight, the party holds only those whom the speaker may reach.
    for subject in subjects if fight is ctx.fight.stored else ():
        ctx.rights.require_control(subject)
    return subjects


def _each_once(fighters: Sequence[AnyFighter]) -> list[AnyFighter]:
    return list({fighter.id: fighter for fighter in fighters}.values())


def whole_name(game: AnyGame, first: str, words: Sequence[Word]) -> tuple[str, Sequence[Word]]:
    """A new name typed without quotes, and the values after it.

    It runs to the last capital or number, as in `Mara von Löwenstein`. A small word at the end is
    more likely a slip, and a slip in `hidden` must never end up in a name that everyone sees.
    """

    def may_belong(word: Word) -> bool:
        is_slip = nearest(word.text, HIDDEN.split(), most_edits=1)
        return word.is_bare and not is_slip and not fields.is_value(game.sheet.fields, word)

    more = list(itertools.takewhile(may_belong, words))
    while more and not (more[-1].text[0].isupper() or more[-1].text.isdecimal()):
        more.pop()
    if more and first.isdecimal():
        raise Refusal(say("fight.count_first", name=join_words(more).text, count=first))
    if len(numbered := [word for word in more if word.text.isdecimal()]) > 1:
        raise Refusal(say("fight.values_or_name"), join_words([more[0], numbered[-1]]))
    return NAME.read(Word(" ".join([first, *(word.text for word in more)]))), words[len(more) :]


def free_names(
    fight: AnyFight, name: str, count: int = 1, *, hidden: bool, goes_on: bool = False
) -> list[str]:
    """`name` for a single newcomer if it is free, else `Goblin 1`, `Goblin 2` and so on.

    With `goes_on`, one who follows Goblin 1 is numbered too.
    The numbers of the visible do not count the hidden, who step aside: see `claim_name`.
    """
    taken = {fold(each.name) for each in fight.fighters if hidden or not each.hidden}
    is_next = goes_on and any(without_number(each) == fold(name) for each in taken)
    if count == 1 and fold(name) not in taken and not is_next:
        return [name]
    return list(itertools.islice(_numbered(name, taken), count))


def claim_name(
    ctx: SharedCommandContext, fight: AnyFight, name: str, also: Sequence[str] = ()
) -> None:
    """Make `name` free. A hidden namesake gets another, but none of `also`, and the GM is told."""
    namesake = next((each for each in fight.fighters if fold(each.name) == fold(name)), None)
    if namesake is None:
        return
    if not namesake.hidden:
        raise Refusal(say("fight.name_taken", name=name))
    taken = {*(fold(each.name) for each in fight.fighters), *map(fold, also)}
    namesake.name = next(_numbered(name, taken))
    ctx.report.add(say("fight.steps_aside", old=name, who=namesake))


def _numbered(name: str, taken: Collection[str]) -> Iterator[str]:
    stem = re.sub(r" \d+$", "", name)[: LONGEST_NAME - 4]
    first = 2 if fold(stem) in taken else 1
    return (f"{stem} {n}" for n in itertools.count(first) if fold(f"{stem} {n}") not in taken)
