import pytest


def test_a_roll_leads_with_its_total_and_shows_each_die(play):
    said = play("/w 2W6+4 wurf:5,2")
    assert said.public.splitlines()[:2] == ["🎲 11", "2W6 (5, 2) + 4 = 11"]
    assert (said["total"], said.dice, said.private) == (11, [(6, 5), (6, 2)], False)


def test_a_comparison_colours_the_reply(play):
    tones = [play(f"/roll 1d20+4>=12 wurf:{face}").tone for face in (8, 7)]
    assert tones == ["success", "failure"]


def test_tags_give_subtotals_that_add_up(play):
    said = play("/roll 1d6[Eis]+1d6[Feuer]+1d6[Eis]+2 wurf:1,5,3")
    assert said["tags"] == {"Eis": 4, "Feuer": 5} and "Eis 4 · Feuer 5 · Rest 2" in said.public


def test_a_huge_pool_keeps_its_total_and_fits_a_message(play):
    said = play("/roll 900d100")
    assert said["total"] == sum(face for _, face in said.dice) and len(said.public) < 2000


def test_a_macro_is_a_value_and_its_users_own(play):
    assert play("/macro set hieb 1W6+4", "/roll hieb*2 wurf:2")["total"] == 12
    assert "hieb" in play.refused("/roll hieb", by="pia")


def test_a_macro_follows_those_it_is_built_from_but_not_in_a_circle(play):
    play("/macro set stärke 2", "/macro set hieb 1d1+stärke", "/macro set Staerke 5")
    assert play("/roll HIEB")["total"] == 6
    play.refused("/macro set stärke hieb")


@pytest.mark.parametrize("line", ["d6 3", "max 3", "force 3", '"geheim" 3', "hieb", "hieb 1d0"])
def test_a_macro_that_could_not_be_rolled_is_refused(play, line):
    assert play.refused(f"/macro set {line}")
    assert play("/macro list")["macros"] == {}


def test_a_deleted_macro_is_gone(play):
    play("/macro set hieb 1d6", "/macro set stich 1d4", "/macro delete hi")
    assert play("/macro list")["macros"] == {"stich": "1d4"}
