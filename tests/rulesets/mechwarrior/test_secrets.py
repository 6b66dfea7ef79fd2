"""The GM's numbers and hidden units stay the GM's."""

from tests.rulesets.mechwarrior.hangar import FRAME, GUNS, expect


def test_players_learn_no_numbers_of_the_gms_units(play):
    play("/fight start mech", f"/fight add Foe {FRAME} {GUNS} armor.ct:77 tn:13 gunnery:17 ini:1")
    play(f"/fight join Me {FRAME} {GUNS} ini:5", by="pia")
    said = play("/mech fire ppk ziel:Foe wurf:9,9,3,4", by="pia")
    assert "margin" not in said.facts and not {"13", "67", "77"} & set(said.text.split())
    assert "67/77" not in said.text
    public = play("/mech fire ak10 als:Foe ziel:Me mw:20 wurf:4,4,3,4").public
    assert "17" not in public and "Schuss" not in public and "Hitze" not in public
    play.refused("/mech sheet Foe", by="pia")
    play.refused("/odds mech fire ppk ziel:Foe", by="pia")


def test_an_attack_on_a_hidden_unit_stays_hidden(duel):
    duel(f"/fight add Ghost {FRAME} hidden")
    assert duel("/mech melee tritt ziel:Ghost wurf:6,6").public == ""
    assert duel("/mech settle hit").public == ""
    assert duel("/mech fire ppk ziel:Ghost mw:5 wurf:6,6").public == ""


def test_a_hidden_unit_in_a_blast_stays_hidden(duel):
    duel(f"/fight add Ghost {FRAME} hidden", "/map new", "/map place Ghost c4")
    said = duel("/mech blast reaktor:100 feld:c3")
    assert "Ghost" in said.text
    assert len(said.public.splitlines()) == 2


def test_a_players_typed_dice_never_go_to_a_hidden_unit(play):
    play("/fight start mech", f"/fight add Ghost {FRAME} hidden")
    play(f"/fight join Me {FRAME} engine:200 ini:5", by="pia")
    play("/map new", "/map place Me c3", "/map place Ghost c5")
    said = play("/mech destruct sofort wurf:6,6,3,4", by="pia")
    assert said.dice == [(10, 6), (10, 6)] and "Ghost" not in said.text
    assert "3, 4" in said.text.splitlines()[-1]  # Reported as unused, as if nobody were there.


def test_a_hidden_unit_does_not_give_itself_away_by_shielding(duel):
    duel(f"/fight add Ghost {FRAME} hidden", "/mech move abschirmen als:Ghost ziel:B")
    expect(duel("/mech fire ppk ziel:B mw:40"), "modifier=0")


def test_a_hidden_shield_is_not_announced(duel):
    duel(f"/fight add Ghost {FRAME} hidden")
    assert duel("/mech move abschirmen als:Ghost ziel:B").public == ""


def test_a_hidden_ally_next_door_does_not_change_what_shielding_says(duel):
    duel("/map new", "/map place A c3", "/map place B k9")
    alone = duel("/mech move abschirmen").public
    duel("/undo", f"/fight add Ghost {FRAME} hidden", "/map place Ghost c4")
    assert duel("/mech move abschirmen").public == alone


def test_the_cost_of_a_players_shot_at_a_hidden_unit_stays_hidden(duel):
    duel(f"/fight add Ghost {FRAME} hidden")
    duel(f"/fight join Me {FRAME} {GUNS} ini:5", by="pia")
    assert duel("/mech fire ak10 als:Me ziel:Ghost mw:40").public == ""


def test_a_player_can_answer_a_hidden_brawler(play):
    play("/fight start mech", "/fight add Thug person hidden")
    play("/fight join Pia person", by="pia")
    attack = play("/mw melee 12 mw:9 als:Thug ziel:Pia")
    assert "Jemand" in attack.public and "Thug" not in attack.public
    answer = play("/mw defend mw:30 wurf:2,3", by="pia")
    assert "Abwehr" in answer.public and "Thug" not in answer.text


def test_players_read_where_each_hit_of_a_salvo_lands(duel):
    public = duel("/fight hit B 8 gruppen:2 wurf:3,4,3,4,3,4,3,4").public
    assert public.count("2 auf Torso Mitte (3+4)") == 4 and "/20" not in public
