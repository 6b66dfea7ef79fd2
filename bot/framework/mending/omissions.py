"""Lines with the words that are not understood as their comment. Those words may matter."""

from bot.arguments import chatter, everyday
from bot.framework.mending.stuck_line import SHORTEST_SURE_SLIP, Lines, StuckLine

#: Each try takes as long as a command, and holds up the writer.
MOST_ONE_BY_ONE = 8


def omissions(stuck: StuckLine, *, keeps_numbers: bool) -> Lines:
    """A number may belong to the unknown word before it, as in `Hieb 3`, or not."""
    if stuck.command is None or stuck.is_dice:
        return
    if stuck.is_slip and len(stuck.marked[0]) >= SHORTEST_SURE_SLIP:
        return
    marked = [at for at in stuck.marks if stuck.is_stray(at)]
    if stuck.is_about_amounts and any(stuck.word(at) in chatter.CHANGES for at in marked):
        return  # A change would become the new value.
    if marked and sum(map(stuck.is_stray, stuck.places)) > MOST_ONE_BY_ONE:
        yield from _all_at_once(stuck, marked)
        return
    # First the last word alone and then more and more before it; then the first ones.
    spans = [(at, marked[-1] + 1) for at in marked[::-1]] + [(marked[0], at) for at in marked[1:]]
    for start, end in spans:
        if stuck.word(end - 1) in chatter.NEGATIONS:
            if end == len(stuck.words):
                continue  # It negates the command itself.
            end = len(stuck.words)
        end += not keeps_numbers and stuck.is_bare_number(end)
        is_unit = stuck.word(start) in (*everyday.UNITS, *everyday.METRES)
        start -= is_unit and stuck.is_bare_number(start - 1)
        yield stuck.remarking(stuck.start_of_fillers(start), end)
    if marked and keeps_numbers:
        yield from _all_at_once(stuck, marked)


def _all_at_once(stuck: StuckLine, marked: list[int]) -> Lines:
    strays = [at for at in stuck.places if stuck.is_stray(at)]
    strays = [at for at in strays if at in marked or not everyday.is_everyday(stuck.words[at])]
    if not any(stuck.word(at) in (*chatter.NEGATIONS, *everyday.UNITS) for at in strays):
        yield stuck.without(strays, [stuck.words[at] for at in strays])
