"""House rules where they meet: crowds, steps, light, and the time that a shot takes."""

MAP = ("/map new hex 14x12", "/map place Alrik e4")


def test_dsa_54_a_step_in_p_allows_a_nachschritt_beyond_any_reach(play, duel):
    duel()
    assert play(*MAP, "/map place Ork e7", "/map move Alrik e3")["reactions"] == ["Ork"]
    assert "reactions" not in play("/map move Alrik e2").facts


def test_dsa_55_a_step_out_of_h_counts_though_the_hexes_still_touch(play, duel):
    duel()
    play(*MAP, "/map place Ork e5", "/dsa dk h Ork")
    assert play("/map move Alrik f4")["reactions"] == ["Ork"]
    assert play("/dsa schritt nach als:Ork")["distance"] == "H"


def test_dsa_14_drawing_and_drinking_provoke(play, duel):
    duel("waffe:Dolch waffe:Schwert at:14")
    play("/dsa dk n Ork")
    assert "reactions" not in play("/dsa waffe Dolch").facts
    assert play("/dsa aktion Trank trinken")["reactions"] == ["Ork"]


def test_dsa_18_the_situation_counts_only_by_the_setting(play, duel):
    duel("bf:1", "bf:1")
    exchange = ("/at als:Alrik Ork wucht:6 +4 wurf:4", "/pa als:Ork wurf:5")
    assert "tests" not in play(*exchange).facts
    assert play("/gm set dsa.breakage-penalty all", *exchange)["tests"] == 1


def test_dsa_41_a_wound_before_or_after_axxeleratus(play):
    roll = "/dsa ini 12 axxeleratus wunde.bein:1 wurf:1"
    assert play(roll)["ini"] == 2 * 12 - 2 + 1
    assert play("/gm set dsa.haste-wounds before", roll)["ini"] == 2 * (12 - 2) + 1


def test_dsa_28_kampfgespuer_keeps_its_own_two_points(play):
    assert play("/dsa ini mu:10 in:10 ge:10 kampfgespür be:4 wurf:1")["ini"] == 8 + 2 - 4 + 1
    assert play("/dsa ini mu:10 in:10 ge:10 kampfreflexe be:3 wurf:1")["ini"] == 8 + 4 - 3 + 1


def test_dsa_64_lamps_cones_and_fog_on_the_map(play, duel):
    def shot():
        effective = play("/fk 20 Ork nah wurf:19")["effective"]
        play("/undo")
        return effective

    duel()
    play(*MAP, "/map place Ork e9", "/dsa licht 10 kerze")
    assert shot() == 20 - 10  # The candle reaches 4 Schritt.
    assert play("/map light fackel Alrik")["brightness"] == 6 and shot() == 20 - 4
    assert "60°" in play("/map light 6 Alrik kegel:a4").text and shot() == 20 - 10
    play("/map light 6 Alrik kegel:e12", "/map light nebel:3 f6 radius:1")
    assert shot() == 20 - 4 - 3
    assert play("/map show").files
    play("/map light nebel:0 f6")
    assert shot() == 20 - 4
    assert "Radius" in play.refused("/map light nebel:3 f6")


def test_a_shot_says_what_it_has_not_counted(play):
    assert "Ohne Größe und Entfernung" in play("/fk 18").text
    assert "Ohne" not in play("/fk 18 klein weit").text


def test_aiming_beforehand_eases_the_shot_and_is_paid_once(play, duel):
    duel("fk:14")
    play("/dsa aktion zielen dauer:2", "/fight next", "/fight next")
    said = play("/fk Ork wurf:19")
    assert said["effective"] == 15 and "owed" not in said.facts


def test_time_that_does_not_fit_comes_off_the_next_rounds(play, duel):
    duel("fernwaffe:Kurzbogen fk:14")
    assert play("/fk Ork zielen:4 wurf:19")["owed"] == 4
    assert "noch 2 Aktionen" in play("/fight next", "/fight next").text
    play(*["/fight next"] * 4)
    said = play("/fk Ork wurf:19")
    assert said["owed"] == 2 and "nicht geladen" in said.text


def test_schnellladen_shortens_a_standard_time(play, duel):
    duel('fernwaffe:"Leichte Armbrust" fk:14 schnellladen')
    play("/fk Ork wurf:19", "/fight next", "/fight next")
    assert play("/dsa waffe laden")["left"] == 11 - 2


def test_a_two_handed_weapon_and_a_shield_draw_a_warning(play):
    assert "beide Hände" in play("/char new dsa A waffe:Zweihänder schild:Holzschild").text
    assert "beide Hände" not in play("/char set geschultert").text


def test_values_follow_the_weapon_that_was_named_last(play):
    play("/char new dsa A waffe:Schwert at:14 zweitwaffe:Dolch at:11")
    assert play("/char set pa:12")["pa"] == 12
    assert play("/at waffe:Dolch wurf:19")["effective"] == 11
