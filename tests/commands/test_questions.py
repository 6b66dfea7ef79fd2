"""Open questions are bounded, and the GM can drop them."""

import pytest

from bot.combat.fight import MOST_QUESTIONS
from bot.combat.parts import Nothing
from bot.framework.channel import ChannelState
from bot.framework.document_kinds import FIGHT
from bot.wording import Refusal


def ask(play, *names):
    """As a game's rule would; `generic` has none that asks."""

    def store(db):
        room = ChannelState(db, play.engine.registry.games, play.request().channel)
        fight = room.documents.get(FIGHT, "main")
        for name in names:
            fight.ask(next(each for each in fight.fighters if each.name == name), Nothing())
        room.documents.save(room.documents.changes())

    play.run(play.engine.store.write(store))


@pytest.fixture
def duel(play):
    play("/fight start generic", "/fight add Ork ini:9", "/fight add Spion hidden ini:1")
    play("/fight join Mara ini:5", by="pia")
    ask(play, "Spion", "Ork", "Mara", "Mara")
    return play


def test_the_gm_drops_them_by_menu_by_name_or_all_at_once(duel):
    listed = duel("/fight drop")
    assert listed.private and len(listed["questions"]) == 4
    assert "Ork" in duel(listed.button("Verwerfen", "Ork")).public
    assert "keine Frage" in duel.refused(listed.button("Verwerfen", "Ork"))
    assert duel("/fight drop Mara")["dropped"] == 2
    assert duel("/fight drop alle").public == ""
    assert duel("/fight drop")["questions"] == []
    assert "keine Frage" in duel.refused("/fight drop all")
    assert len(duel("/undo", "/fight drop")["questions"]) == 1


def test_a_player_drops_none_and_never_hears_of_a_hidden_one(duel):
    assert "Spielleitung" in duel.refused("/fight drop Mara", by="pia")
    assert duel("/fight drop all").public.count("Noch offen") == 3


def test_a_turn_reminds_of_a_few_and_a_fight_holds_only_so_many(duel):
    ask(duel, *["Ork"] * (MOST_QUESTIONS - 4))
    turn = duel("/fight next").public
    # Reminders that read the same are given once: one for each visible fighter.
    assert turn.count("Noch offen") == 2 and turn.count("/fight drop") == 1
    with pytest.raises(Refusal):
        ask(duel, "Ork")
