"""Hidden numbers, hidden fighters and secret rolls leak nowhere."""

import pytest


@pytest.fixture
def ambush(play):
    play("/fight start generic", "/fight add Oger hp:4711 ini:3")
    play("/fight add Meuchler hp:815 ini:20 hidden")
    play("/fight join Pia hp:12 ini:9", by="pia")
    return play


def all_that_pia_gets(play, said):
    heard = [said.public, play.tracker().message.text if play.tracker() else ""]
    heard += [label for control in (said.response.public or said.own).buttons
              for label, _ in control.choices if said.public]  # fmt: skip
    for line in (
        "/details",
        "/fight status",
        "/fight status Oger",
        "/fight log",
        "/fight hit Zz 1",
    ):
        own = play.send(line, by="pia")
        heard += [own.text, str(own.facts), *(file.data.decode() for file in own.files)]
    return "\n".join(heard)


def test_nothing_the_gm_does_gives_them_away(ambush):
    for line in (
        "/fight effect Meuchler Oger Gift damage:1 rounds:1",
        "/fight next",
        "/fight delay",
        "/fight hit Oger Meuchler 1",
        "/fix 2",
        "/undo",
        "/redo",
        "/fight set Oger hp:4700",
        "/undo",
        "/fight next",
        "/fight next",
        "/fight next",
        "/fight pause",
        "/fight resume",
        "/fight control Meuchler max",
        "/fight remove Meuchler",
        "/undo",
        "/fight end",
    ):
        heard = all_that_pia_gets(ambush, ambush(line))
        assert not [each for each in ("Meuchler", "471", "470", "815") if each in heard], line


def test_a_command_that_names_the_hidden_is_not_answered_in_the_channel(ambush):
    said = ambush("/fight hit Oger Meuchler 1")
    assert said.private and "Oger" in said.public


def test_a_hidden_fighter_is_not_found_and_does_not_block_its_name(ambush):
    assert "kenne ich hier nicht" in ambush.refused("/fight status Meuchler", by="pia")
    assert ambush("/fight join Meuchler ini:1", by="max")["name"] == "Meuchler"


def test_revealing_is_announced(ambush):
    said = ambush("/fight set Meuchler sichtbar")
    assert (said.public, said.private) == ("Meuchler taucht auf!", False)
    assert "Meuchler" in ambush.tracker().message.text


@pytest.mark.parametrize(
    ("damage", "word"),
    [
        (0, "unverletzt"),
        (1, "angekratzt"),
        (2400, "angeschlagen"),
        (4000, "schwer"),
        (4711, "Ende"),
    ],
)
def test_players_get_words_and_the_gm_a_button_with_numbers(ambush, damage, word):
    said = ambush(f"/fight hit Oger {damage}")
    assert word in said.public and "/4711" not in said.public
    assert f"{4711 - damage}/4711" in ambush(said.button("Details")).text
    assert "/4711" not in ambush(said.button("Details"), by="pia").text


def test_the_gm_can_show_and_hide_numbers(ambush):
    assert "Spielleitung" in ambush.refused("/gm numbers on", by="pia")
    ambush("/gm numbers on", "/fight add Troll hp:99 ini:1")
    assert ambush("/fight status Troll", by="pia")["hp"] == 99
    assert "815" not in ambush.tracker().message.text
    ambush("/gm numbers off Troll")
    assert "hp" not in ambush("/fight status Troll", by="pia").facts
    assert ambush("/fight status Oger", by="pia")["hp"] == 4711


@pytest.mark.parametrize(("flag", "seen_by"), [("geheim", ["pia", "gm"]), ("blind", ["gm"])])
def test_a_secret_roll_has_a_public_line_and_a_button_for_those_who_may_see(ambush, flag, seen_by):
    said = ambush(f"/roll 1d1+9000 {flag} # Lauschen", by="pia")
    assert said.private and "pia würfelt" in said.public and "Lauschen" not in said.public
    assert bool(said.dice) == bool(said.facts) == ("pia" in seen_by)
    reveal = said.button("Ergebnis")
    assert [u for u in ("pia", "gm", "max") if "9001" in ambush.send(reveal, by=u).text] == seen_by


def test_a_fix_keeps_a_roll_blind(play):
    play("/roll 1d1+9000 blind", by="pia")
    assert "Spielleitung" in play.refused("/fix blind:aus", by="pia")
    said = play("/fix +1", by="pia")
    assert "900" not in said.text + said.public and not said.facts


def test_starting_a_fight_does_not_open_earlier_secrets(play):
    reveal = play("/roll 1d1+9000 geheim").button("Ergebnis")
    play("/fight start generic", by="pia")
    assert "nicht für deine Augen" in play.refused(reveal, by="pia")


def test_names_and_comments_stay_text(play):
    play("/fight start generic", "/fight add **@here** ini:1")
    assert r"\*\*\@here\*\*" in play.tracker().message.text
    assert r"\@everyone" in play("/roll 1d6 # @everyone").response.public.text


def test_the_modifiers_of_an_effect_are_among_its_bearers_numbers(ambush):
    said = ambush("/fight effect Oger Segen +77")
    assert said.private and "+77" in said.text and "Segen" in said.public
    assert "77" not in all_that_pia_gets(ambush, said)
    assert "+2" in ambush("/fight effect Pia Segen +2").public


@pytest.mark.parametrize(
    "line", ["/fight set hp:99", "/fight effect Segen +9", "/fight remove Pia"]
)
@pytest.mark.parametrize("flag", ["geheim", "blind"])
def test_a_player_cannot_pass_a_change_off_as_a_secret_roll(ambush, line, flag):
    assert "nicht geheim" in ambush.refused(f"{line} {flag}", by="pia")


def test_a_stand_in_changes_a_fighter_in_the_open_and_cannot_remove_it(ambush):
    ambush("/fight control Oger max", "/fight control Pia max")
    said = ambush("/fight set Oger hp:4700", by="max")
    assert "Oger: geändert" in said.public and "470" not in all_that_pia_gets(ambush, said)
    for name in ("Oger", "Pia"):
        assert "Spielleitung" in ambush.refused(f"/fight remove {name}", by="max")


def test_a_fix_owns_up_to_dice_that_are_new(play):
    assert "neu gefallen" not in play("/roll 1d20", "/fix +1").public
    assert "1 Würfel ist neu gefallen" in play("/fix 1d21").public


def test_a_player_does_not_choose_the_dice_of_whoever_comes_next(ambush):
    ambush("/fight effect Oger Gift damage:1d100", "/fight next", "/fight next")
    for line in ("/fight next", "/fight delay", "/fight remove Pia"):
        assert "nur die Spielleitung" in ambush.refused(f"{line} dice:100", by="pia")
    assert ambush("/fight next dice:100")["hp"] == 4611
