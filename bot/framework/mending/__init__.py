"""What a refused line may have meant, by kind and for every command.

Only a refused line gets here, so nothing that is accepted as it stands can change its meaning.
"""

from bot.framework.mending import marked_words, passing_over, phrases
from bot.framework.mending.stuck_line import Lines, StuckLine


def sure_mendings(stuck: StuckLine) -> Lines:
    """Lines that mean the same. Those that keep a word come before those that pass it over."""
    if stuck.is_question and not (stuck.is_dice or stuck.only_reads):
        return  # Who asks whether they can attack has not attacked.
    at_the_mark = (*marked_words.KINDS, *passing_over.KINDS) if stuck.marked else ()
    for kind in (*phrases.KINDS, *(at_the_mark or [passing_over.own_verbs])):
        yield from kind(stuck)
