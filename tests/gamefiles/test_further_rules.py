"""Rules that only some games need: kinds of track, endings, owed answers and several targets."""

import pytest

GAME = """
format = 1
id = "more"
name = "More"
values = { pace = 4, proof = { any_of = ["fire", "cold", "acid"] } }
counters.moved = { resets = "round" }
turns = { order = "passes", initiative = "pace * 4", pass = 10 }
map = { cell = 2, speed = "pace * 2", counter = "moved" }
lists.skill = { everyone = true, fields.rank = 0, entries = { first_aid = 0, climb = 0 } }
words = { first_aid = { de = "Erste Hilfe", en = "First Aid" }, climb = "Klettern" }

[tracks]
wounds = { max = 3, counts = "up" }
luck = { max = 1, exceeds = true }
mana = 0

[conditions]
braced = { ends = "round", changes.steady = true }
open = { ends = "next_turn_end" }

[checks]
brace = { then.set = { braced = true, open = true } }
gain = { then.change.luck = 1 }
take = { hidden = true, takes.n = 0, then.damage = "n" }
soak = { takes.n = 0, needs = "luck > 0", then = { damage = "n - 1", change.luck = -1 } }

[checks.look]
roll = { far = "if(measured, distance, 99)", total = "1d6 + steady" }
outcomes = [{ is = "_rolled" }]

[attacks.jab]
then = { ask = "soak", otherwise = "take", with.n = 2 }

[attacks.blast]
targets = "several"
roll.heat = "1d3"
first = { change.luck = -1 }
then = { if = "not has(target.proof, 'fire')", damage = "heat" }

[attacks.wave]
targets = "several"
defences = ["duck"]

[defences.duck]
outcomes = [{ if = "die <= pace", is = "success" }, { is = "failure" }]
roll.die = "1d10"
"""


@pytest.fixture(autouse=True)
def fight(play, upload):
    upload(GAME)
    play("/fight start more", "/fight add A", "/fight add B pace:1", "/fight next")


def value(play, who, name):
    return play(f"/fight status {who}")[name]


def test_a_track_can_count_up_and_one_without_a_maximum_is_not_shown(play):
    said = play("/fight hit B 2")
    assert "B: wounds 2/3 (+2)" in said.text and said["tracks"] == {"wounds": 2, "luck": 1}
    assert "wounds 0/3" in play("/fight heal B 5").text
    play("/fight set B wounds:1")
    assert "wounds 1/3" in play("/fight status B").text


def test_a_track_can_exceed_its_maximum(play):
    assert "luck 2/1" in play("/do gain").text


def test_conditions_end_with_the_round_or_with_the_next_whole_turn(play):
    play("/do brace", "/fight next", "/fight next")  # A's second pass
    assert value(play, "A", "braced") == value(play, "A", "open") == 1
    assert "steady (braced)" in play("/do look").text
    play("/fight next")
    assert value(play, "A", "braced") == value(play, "A", "open") == 0


def test_a_condition_that_is_given_as_an_effect_has_its_own_end(play):
    assert "ends with the round" in play("/fight effect B braced").text
    play("/fight next", "/fight next", "/fight next")
    assert value(play, "B", "braced") == 0


def test_a_distance_is_measured_only_if_someone_gives_it(play):
    assert (play("/do look")["far"], play("/do look distance:7")["far"]) == (99, 7)


def test_an_outcome_can_go_untold(play):
    assert "rolled" not in play("/do look").text


def test_the_speed_can_last_a_whole_round(play):
    play("/map new square 12x4", "/map place A a1", "/map place B l4", "/map move d1")
    play("/fight next", "/fight next")
    assert "only 1 more cell" in play("/map move f1").text


@pytest.mark.parametrize(("answer", "wounds"), [("soak", 1), ("take", 2)])
def test_an_offer_can_have_a_price_for_refusing(play, answer, wounds):
    asked = play("/do jab B")
    assert {"soak", "take"} <= {button.label for button in asked.own.buttons}
    play(asked.button(answer))
    assert value(play, "B", "wounds") == wounds


def test_the_price_is_paid_at_once_by_one_who_has_no_choice(play):
    play("/fight set B luck:0", "/do jab B")
    assert value(play, "B", "wounds") == 2


def test_one_roll_meets_several_targets_and_is_paid_for_once(play):
    play("/fight add C proof:cold,fire", "/fight add D proof:acid", "/do gain")
    play("/do blast B C D dice:2")
    assert [value(play, each, "wounds") for each in "BCD"] == [2, 0, 2]
    assert value(play, "A", "luck") == 1
    assert "proof: cold, fire" in play("/fight status C").text


def test_the_odds_of_a_roll_on_several_targets_are_those_of_each(play):
    play("/fight add C pace:7")
    said = play("/odds do wave B C")
    assert [each["hit"] for each in said["p_by_target"]] == pytest.approx([0.9, 0.3])
    headline, first, second = said.text.splitlines()
    assert headline == "Odds: A → B, C · wave"
    assert first.endswith("90.0\xa0% B: Hit") and second.endswith("30.0\xa0% C: Hit")
    play("/fight join Mara", by="pia")
    play("/gm numbers on B")
    assert play("/odds do wave B", by="pia")["p"]["hit"] == pytest.approx(0.9)
    play.refused("/odds do wave B C", by="pia")  # They would tell C's pace.


def test_a_skill_is_set_by_any_of_its_names(play):
    play("/fight set A klettern:3 Erste Hilfe:2", "/fight set A klettern:+=1")
    assert value(play, "A", "skill") == {"first_aid": 2, "climb": 4}


def test_a_reply_tells_only_what_has_changed(play):
    assert play("/do gain").text.splitlines()[1:] == ["A: luck 2/1 (+1)"]
    assert "B: wounds 0/3 (unchanged)" in play("/fight hit B 0").text


def test_what_ends_with_a_turn_does_not_stay_on_a_sheet(play):
    play("/fight end", "/char new more Mara", "/do brace")
    assert "steady" not in play("/do look").text


def test_a_wrong_face_is_not_blamed_on_the_file(play):
    assert "formula" not in play.refused("/do look dice:9")


def test_a_change_can_be_typed_without_a_colon(play):
    play("/fight set A pace-=1 wounds+=2")
    assert (value(play, "A", "pace"), value(play, "A", "wounds")) == (3, 2)


def test_an_opponents_values_are_not_read_as_a_heros(play):
    play("/fight end", "/fight start dsa5", "/fight add Orc", "/fight join Mara")
    assert (value(play, "Orc", "schips"), value(play, "Mara", "schips")) == (0, 3)
    play("/fight set Orc schips:1")
    assert "1/1" in play("/fight status Orc").text
