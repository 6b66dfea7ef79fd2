import pytest


@pytest.fixture
def mara(play):
    play('/char new generic "Mara Löwenherz" hp:24 counter.Mana:4', by="pia")
    return lambda *lines, **where: play(*lines, by="pia", **where)


def test_sheets_belong_to_a_user_on_a_server_and_are_active_per_channel(play, mara):
    assert play("/char list")["names"] == mara("/char list", server="other")["names"] == []
    assert (
        play("/char show", by="pia", channel="other")["name"] == "Mara Löwenherz"
    )  # Her only one.
    assert mara("/char use mara", "/char show", channel="other")["hp"] == 24


def test_a_second_new_overwrites_nothing(play, mara):
    assert "schon" in play.refused('/char new generic "mara loewenherz"', by="pia")


def test_what_a_fight_did_is_there_at_the_next(play, mara):
    play("/fight start generic")
    mara("/fight join ini:3")
    play("/fight hit Mara 5")
    assert mara("/char show")["hp"] == 24
    play("/fight end", "/fight start generic")
    assert mara("/fight join ini:3", "/fight status Mara")["hp"] == 19


def test_leaving_early_keeps_the_wounds_too(play, mara):
    play("/fight start generic")
    assert mara("/fight join ini:3", "/fight hit 5", "/fight remove Mara", "/char show")["hp"] == 19


def test_setting_a_value_also_updates_the_fighter_in_public(play, mara):
    play("/fight start generic")
    said = mara("/fight join ini:3", "/fight hit 5", "/char set maxhp:30")
    assert "maxhp:30" in said.public
    status = mara("/fight status Mara")
    assert (status["hp"], status["maxhp"]) == (19, 30)


def test_a_renamed_sheet_stays_active_and_linked_in_every_channel(play, mara):
    play("/fight start generic", channel="other")
    mara("/char use Mara", "/fight join ini:3", "/fight hit 5", channel="other")
    mara("/char set name:Mira")
    play("/fight end", channel="other")
    said = mara("/char show", channel="other")
    assert (said["name"], said["hp"]) == ("Mira", 19)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("cp1252"),
        lambda text: text.encode("utf-16"),
    ],
    ids=["utf-8", "notepad", "ansi", "powershell"],
)
def test_an_export_can_be_edited_and_imported(play, mara, save):
    text = mara("/char export").files[0].data.decode().replace("Mana = 4", "Mana = 6")
    said = play("/char import", file=("mara.txt", save(text)), server="other")
    assert (said["name"], said["hp"], said["counter"]) == ("Mara Löwenherz", 24, {"Mana": 6})


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("now = 24", "now = ", "Zeile"),
        ("now = 24", "nov = 24", "nov"),
        ("now = 24", 'now = "viel"', "hit_points.now"),
        ("now = 24", "now = 99999999999999999999999", "fehlerhaft"),
        ("initiative_bonus = 0", "initiative_bonus = 500", "inibonus"),
        ('"generic"', '"schach"', "schach"),
        ("kampfrunde = 1", "kampfrunde = 2", "neueren"),
        ("kampfrunde = 1", "", "keine Charakterdatei"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(play, mara, old, new, cause):
    text = mara("/char export").files[0].data.decode()
    file = ("mara.toml", text.replace(old, new).encode())
    assert cause in play.refused("/char import", by="pia", file=file)


def test_an_empty_or_foreign_file_is_refused(play):
    assert "leer" in play.refused("/char import", file=("a.txt", b""))
    assert "keine Charakterdatei" in play.refused("/char import", file=("a.png", b"\x89PNG\0"))


def test_the_end_of_a_fight_keeps_what_was_gained_elsewhere_meanwhile(play):
    play("/char new generic Mara hp:24", "/fight start generic", "/fight join", "/fight hit Mara 4")
    play("/char set Mara maxhp:30 counter.Mana:5", channel="tavern")
    sheet = play("/fight end", "/char show")
    assert (sheet["hp"], sheet["maxhp"], sheet["counter"]) == (20, 30, {"Mana": 5})


def test_an_import_says_that_a_running_fight_keeps_the_old_values(play):
    exported = play("/char new generic Mara hp:24", "/char export").files[0]
    play("/fight start generic", "/fight join")
    assert "alten Werte" in play("/char import", file=(exported.name, exported.data)).text


@pytest.mark.parametrize(
    ("game", "typed", "form", "shown"),
    [
        ("dsa", "Klettern 7/MU/GE/KK", "talent.Klettern:7/MU/GE/KK", "Klettern 7"),
        ("dsa", "le:30 Heilkunde Wunden 7 mu:12", "talent.Heilkunde Wunden:7", "Wunden 7"),
        ("dsa", "Ignifaxius:7", "zauber.Ignifaxius:7", "Ignifaxius 7"),
        ("pf", "Heimlichkeit +7", "fertigkeit.Heimlichkeit:+7", "Heimlichkeit +7"),
        ("mech", "Pistolen auf 3", "fertigkeit.Pistolen:3", "Pistolen"),
        ("swade", "Jonglieren d8", ".Jonglieren:d8", "Jonglieren 1W8"),
    ],
)
def test_a_skill_that_the_sheet_lacks_is_offered_as_a_new_one(play, game, typed, form, shown):
    play(f"/char new {game} Mara")
    asked = play.send(f"/char set {typed}")
    assert not asked.ok and "Anführungszeichen" not in asked.text
    assert shown in play(asked.button(form)).text


def test_a_known_skill_takes_a_die_without_a_colon(play):
    assert "Schießen 1W8" in play("/char new swade Mara", "/char set Shooting d8").text
