"""The marked words change nothing, so they are dropped or become the comment."""

from bot.arguments import chatter, everyday, fold
from bot.arguments.signs import SIGNED
from bot.framework.mending.stuck_line import Lines, StuckLine

#: Where a command stumbles over one of these alone, it links nothing.
_LINKS = ("in", "und", "and", "mit", "with", "zu", "to")
#: At the end of a line these are half a verb, or what is left of a phrase.
_DANGLING = ("zu", "hin", "los", "rein", "auf", "mit", "am", "at", "with", "to")
_WITHOUT_CHOICE = ("/fight pause", "/fight resume", "/redo")


def _chatter(stuck: StuckLine) -> Lines:
    """First among the marked words, and then in the whole line."""
    for places in (stuck.marks, stuck.places):
        going = {at for at in places if _is_idle(stuck, at) and not _may_matter_there(stuck, at)}
        yield stuck.without(going)


def own_verbs(stuck: StuckLine) -> Lines:
    """`/map face zum Atlas drehen`: a verb said again can mislead without being marked."""
    going = [at for at, word in enumerate(stuck.words) if fold(word) in stuck.verbs]
    if going and all(map(stuck.is_stray, going)) and len(going) < len(stuck.words):
        yield stuck.without(going)


def _is_idle(stuck: StuckLine, at: int) -> bool:
    word, is_alone = stuck.words[at], (stuck.start, stuck.end) == (at, at + 1)
    if word[0] == '"' or not stuck.is_stray(at):
        return is_alone and fold(word) in stuck.verbs
    if chatter.is_form_of(word, stuck.verbs):
        return True
    may_be_name = word.istitle() and len(word) > 1 and at > 0 and not stuck.is_bare_number(at - 1)
    if may_be_name and fold(word) not in everyday.NOISE:
        return False
    if chatter.is_plain_verb(word):
        return not stuck.is_about_amounts
    is_blow = stuck.takes_targets and stuck.signature.modifiers and chatter.is_striking(word)
    is_loose = (is_alone and word in _LINKS) or (at == len(stuck.words) - 1 and word in _DANGLING)
    is_loose |= is_alone and word in chatter.TOWARDS and stuck.head == "/map terrain"
    return bool(is_blow) or is_loose or chatter.is_chatter(word)


def _may_matter_there(stuck: StuckLine, at: int) -> bool:
    """For a word that is idle anywhere else."""
    word = stuck.word(at)
    is_after_name = any(each.end <= at for each in stuck.fighters.values())
    if word == "viel" and stuck.word(at - 1) == "zu":
        return True
    if word == "mal" and stuck.is_bare_number(at - 1):
        return True  # `2 mal` is twice.
    if is_after_name and word in everyday.MYSELF and word not in ("ich", "i"):
        return True  # `Kyra heals me`
    if stuck.follows_name(at) and at + 1 in stuck.fighters and not everyday.is_everyday(word):
        return not chatter.is_chatter(word) or chatter.is_plain_verb(word)  # One acts on the other.
    if word in everyday.ARTICLES or not (stuck.is_of_a_game and stuck.signature.modifiers):
        return False
    # In a roll, it may tell whether the number is a die, a modifier or a value.
    if chatter.is_rolling(word):
        return any(map(stuck.is_bare_number, (at - 1, at + 1, at + 2)))
    return stuck.is_bare_number(at + 1) and not stuck.word(at + 2) and not stuck.is_about_amounts


def _label(stuck: StuckLine) -> Lines:
    """`Ork +2 for darkness`: words that follow a modifier say what it is for."""
    first = next(filter(stuck.is_stray, stuck.marks), stuck.end)
    start, end = stuck.start_of_fillers(first), first
    while stuck.is_stray(end):
        end += 1
    is_labelled = start > 1 and SIGNED.fullmatch(stuck.words[start - 1]) and end > first
    is_aimed = stuck.word(start) in chatter.TOWARDS
    is_damage = any(stuck.word(at) in everyday.POINTS for at in range(start, end))  # `+2 damage`
    is_whole = not stuck.word(end).isdecimal() and stuck.word(end - 1) not in chatter.NEGATIONS
    may_matter = stuck.is_slip or is_aimed or is_damage or not is_whole
    if is_labelled and stuck.signature.modifiers and not may_matter:
        yield stuck.remarking(start, end - (stuck.word(end - 1) in everyday.FILLERS))


def _purpose(stuck: StuckLine) -> Lines:
    """`Acrobatics to get past`, `will vs fear`: what a roll is for, where it aims at nobody."""
    may_aim = stuck.takes_targets and stuck.ctx.fight.stored
    is_check = stuck.is_of_a_game and (not may_aim or stuck.head == "/do")
    openers = ("um", "to") if may_aim else chatter.PURPOSES
    for start in range(max(1, stuck.start - 2), stuck.end) if is_check else ():
        is_too_much = stuck.word(start) == "zu" and stuck.word(start + 1) in ("viel", "wenig")
        if stuck.word(start) not in openers or is_too_much or start + 1 in stuck.fighters:
            continue
        end = start + 1
        while stuck.is_stray(end) or end in stuck.fighters:
            end = stuck.fighters[end].end if end in stuck.fighters else end + 1
        if end > max(start + 1, stuck.start) and not (stuck.is_slip or stuck.is_bare_number(end)):
            yield stuck.remarking(start, end)


def _companion(stuck: StuckLine) -> Lines:
    """`Goblin flanking with Kyra`: she is no second target."""
    if stuck.start in list(stuck.fighters)[1:] and stuck.word(stuck.start - 1) in chatter.WITH:
        yield stuck.remarking(stuck.start - 1, stuck.fighters[stuck.start].end)


def _source(stuck: StuckLine) -> Lines:
    """`6 from the fire`"""
    for start in range(1, len(stuck.words) - 1) if stuck.signature.gathers("sum") else ():
        is_dealer = (
            stuck.ends_in_name(start + 1) and stuck.start < start and len(stuck.fighters) > 1
        )
        if stuck.word(start) in chatter.SOURCES and (is_dealer or stuck.ends_in_strays(start + 1)):
            yield stuck.remarking(start, len(stuck.words))


def _scenery(stuck: StuckLine) -> Lines:
    """`/halo cover behind the crate`, where no roll could be the harder for it."""
    if stuck.signature.modifiers or not stuck.is_of_a_game:
        return
    for start in range(max(0, stuck.start - 2), stuck.end):
        if stuck.word(start) in chatter.PLACES and stuck.ends_in_strays(start + 1):
            yield stuck.remarking(start, len(stuck.words))


def _small_talk(stuck: StuckLine) -> Lines:
    """`/fight pause dinner is here`, where the command leaves nothing to choose."""
    is_talk = len(stuck.words) > 2 and not stuck.fighters and ":" not in "".join(stuck.words)
    may_matter = (*chatter.NEGATIONS, *everyday.SECRETLY, *everyday.NUMBERS, *everyday.BOTH)
    if is_talk and stuck.head in _WITHOUT_CHOICE and not {*map(fold, stuck.words)} & {*may_matter}:
        yield stuck.remarking(0, len(stuck.words))


KINDS = (_small_talk, _chatter, _label, _purpose, _companion, _source, _scenery)
