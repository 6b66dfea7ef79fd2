"""Sheets: from Helden-Software, as our own file, and outside a fight."""

import re

import pytest

from tests.playtest import SHARED, needs_samples

NAMES = "Mut Klugheit Intuition Charisma Fingerfertigkeit Gewandtheit Konstitution Körperkraft"
ATTRIBUTES = "".join(f'<eigenschaft name="{name}" value="12" mod="1"/>' for name in NAMES.split())
HERO = f"""<?xml version="1.0" encoding="UTF-8"?><helden Version="5.5.3"><held name=" Yasinthe">
<basis><portraet value="C:/Users/private/me.png"/><notiz notiz0="a secret"/></basis>
<eigenschaften>{ATTRIBUTES}<eigenschaft name="Lebensenergie" value="1" mod="10"/>
<eigenschaft name="Astralenergie" value="2" mod="12"/><eigenschaft name="ini" value="11"/>
</eigenschaften>
<vt><vorteil name="Vollzauberer"/></vt>
<sf><sonderfertigkeit name="Parierwaffen I"/><verbilligtesonderfertigkeit name="Finte"/></sf>
<talentliste><talent name="Klettern" value="7" probe=" (MU/GE/KK)" be="BEx2"/></talentliste>
<zauberliste><zauber name="Attributo" value="5" probe=" (KL/CH/**)"/></zauberliste>
<kampf><kampfwerte name="Schwerter"><attacke value="13"/><parade value="11"/></kampfwerte></kampf>
<gegenstände><gegenstand name="Säbel" slot="0"><modallgemein><name value="Dorn"/></modallgemein>
<Nahkampfwaffe><trefferpunkte mul="1" w="6" sum="6"/><wm at="1" pa="0"/></Nahkampfwaffe>
</gegenstand>
<gegenstand name="Pferd"><Wesen><eigenschaft name="Mut" value="30"/></Wesen></gegenstand>
</gegenstände>
<ausrüstungen><heldenausruestung name="nkwaffe1" waffenname="Säbel" talent="Schwerter" slot="0"
 schild="1" bfakt="1"/><heldenausruestung name="schild1" schildname="Linkhand" slot="0"
 verwendungsArt="Paradewaffe"/><heldenausruestung name="nkwaffe2" waffenname="Mondsichel" slot="0"/>
<heldenausruestung name="ruestung1" ruestungsname="Lederharnisch" slot="0"/></ausrüstungen>
</held></helden>"""


def upload(text=HERO, encoding="utf-8"):
    return ("hero.xml", text.encode(encoding))


def values(said, names):
    return [said[name] for name in names.split()]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_hero_keeps_custom_gear_and_lists_what_is_unknown(play, encoding):
    said = play("/char import", file=upload(encoding=encoding))
    assert values(said, "name mu le asp inibasis") == ["Yasinthe", 13, 31, 34, 11]
    assert values(said, "waffe tp at pa schildpa bf be") == ["Dorn", "1d6+6", 14, 11, 12, 1, 2]
    assert said["sf"] == ["Parierwaffen I", "Vollzauberer"] and "Mondsichel steht in" in said.text
    assert not [word for word in (b"private", b"secret") if word in repr(play.documents()).encode()]


def test_checks_by_name_count_armour_wounds_and_a_variable_attribute(play):
    play("/char import", file=upload())
    assert play("/char set wunde.bein:1", "/probe klett wurf:2,13,2")["points"] == 1
    assert play("/dsa zauber attributo eigenschaften:kk asp:7 wurf:2,3,15")["points"] == 3
    assert play("/char show")["asp"] == 27


def test_a_second_import_keeps_what_the_player_set(play):
    play("/char import", file=upload())
    play("/char set le:20 be:1 tp:2w6 eisern fernwaffe:Kurzbogen pfeile:9 iniwürfel:2")
    said = play(
        "/char import", file=upload(HERO.replace('value="1" mod="10"', 'value="3" mod="10"'))
    )
    assert values(said, "le maxle be tp ws munition iniwürfel") == [22, 33, 1, "2d6", 9, 9, 2]


def test_export_and_import_give_the_same_sheet(play):
    before = play("/char import", file=upload()) and play(
        "/char set wunde.kopf:1 fernwaffe:Langbogen"
    )
    [exported] = play("/char export").files
    after = play("/char import", file=(exported.name, exported.data), by="pia")
    assert after.facts == before.facts


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HERO[:700], "Zeile"),
        ('<!DOCTYPE helden [<!ENTITY a "b">]><helden>&a;</helden>', "Entitäten"),
        ("<DatabaseDSADataSet/>", "DatabaseDSADataSet"),
        ("<helden/>", "kein Held"),
        (HERO.replace('"Mut" value="12"', '"Mut" value="x"'), "Mut"),
        ("PK\3\4", "gepackte"),
    ],
    ids=["cut off", "entities", "other program", "empty", "unreadable", "zipped"],
)
def test_a_wrong_file_is_refused_with_its_cause(play, text, cause):
    assert cause in play.refused("/char import", file=upload(text))


@needs_samples
@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("minarax_noversion", [28, 38, 4, 6, 11]),
        ("fatima_5.0.7", [40, 36, 5, 9, 12]),
        ("boendal_5.2.0", [40, 43, 6, 9, 15]),
        ("salfas_5.2.5", [31, 33, 3, 9, 15]),
    ],
)
def test_real_heroes(play, name, expected):
    said = play("/char import", file=SHARED / "samples" / "helden" / f"{name}.xml")
    assert values(said, "le au mr ws inibasis") == expected and "keiner Tabelle" not in said.text


def test_armour_be_follows_the_rounding_setting(play):
    assert play("/char new dsa A rüstung:Gambeson rüstung:Lederhose")["be"] == 2  # 1.5 + 0.2
    assert play("/char set rüstung:keine rüstung:Tuchrüstung")["be"] == 2  # 1.2
    assert play("/gm set dsa.be-rounding nearest", "/char show")["be"] == 1


def test_the_gm_rolls_in_secret_and_rests_the_whole_party(play):
    play("/char new dsa A in:14 ko:12 le:10/30 asp:5/30", by="pia")
    play("/char new dsa B in:9 le:28/30", by="tom")
    said = play("/probe in gruppe wurf:10,10")
    assert said["outcomes"] == {"A": "success", "B": "failure"} and not said.public
    assert play.refused("/probe in gruppe", by="pia")
    rested = play("/dsa rast wurf:3,12,2,15,6")
    assert (rested["le"], rested["asp"]["A"]) == ({"A": 14, "B": 30}, 7)
    play("/gm set dsa.rest-dice 5", "/gm set dsa.rest-check 3")
    assert play("/dsa rast wurf:2,19", by="pia")["le"] == {"A": 22}


@pytest.mark.parametrize("faces", ["1,1", "6,6", "4,5"])
def test_a_fumble_outside_a_fight_leaves_the_sheet_alone(play, faces):
    before = play("/char new dsa A le:30 waffe:Säbel at:14", "/char show").facts
    assert play(f"/at wurf:20,20,{faces}")["outcome"] == "fumble"
    assert play("/char show").facts == before


def test_a_pair_from_one_slot_is_two_weapons_and_a_loose_shield_is_named(play):
    pair = (
        '<heldenausruestung name="nkwaffe3" waffenname="Säbel" talent="Schwerter" slot="0"/>'
        '<heldenausruestung name="bk13"/></ausrüstungen>'
    )
    text = HERO.replace('schild="1"', 'schild="0"').replace("</ausrüstungen>", pair)
    said = play("/char import", file=upload(text))
    assert values(said, "waffe zweitwaffe schild") == ["Dorn", "Dorn 2", None]
    assert "Linkhand ist nicht in der Hand" in said.text
    assert play("/dsa waffe Linkhand")["schildpa"] == 12


def with_gear(entries, items=""):
    start, end = HERO.index("<gegenstände>"), HERO.index("</held>")
    gear = f"<gegenstände>{items}</gegenstände><ausrüstungen>{entries}</ausrüstungen>"
    return upload(HERO[:start] + gear + HERO[end:])


def test_a_weapon_listed_with_and_without_its_shield_is_one_weapon(play):
    axe = 'waffenname="Orknase" bezeichner="einhändig" talent="Hiebwaffen" slot="0"'
    entries = (
        f'<heldenausruestung name="nkwaffe1" schild="0" {axe}/>'
        f'<heldenausruestung name="nkwaffe2" schild="1" {axe}/>'
        '<heldenausruestung name="schild1" schildname="Holzschild" slot="0"/>'
    )
    said = play("/char import", file=with_gear(entries))
    assert values(said, "schild tpkk") == ["Holzschild", (13, 3)] and "Orknase 2" not in said.text


def test_changed_armour_and_bows_keep_their_own_values(play):
    entries = (
        '<heldenausruestung name="ruestung1" ruestungsname="Lederhelm" slot="0"/>'
        '<heldenausruestung name="ruestung2" ruestungsname="Drachenhaut" slot="0"/>'
        '<heldenausruestung name="ruestung3" ruestungsname="Nachthemd" slot="0"/>'
        '<heldenausruestung name="fkwaffe1" waffenname="Kurzbogen" slot="0"/>'
        '<heldenausruestung name="reittier1"/>'
    )
    items = (
        '<gegenstand name="Lederhelm" slot="0"><Rüstung><kopf value="5"/></Rüstung></gegenstand>'
        '<gegenstand name="Drachenhaut" slot="0"><Rüstung><rs value="3"/><gesbe value="1"/>'
        '</Rüstung></gegenstand><gegenstand name="Kurzbogen" slot="0"><Fernkampfwaffe>'
        '<entfernung E0="6" E1="16" E2="26" E3="41" E4="61"/></Fernkampfwaffe></gegenstand>'
    )
    said = play("/char import", file=with_gear(entries, items))
    assert values(said, "be reichweiten") == [2, (6, 16, 26, 41, 61)]
    assert all(each in said.text for each in ("Kopf 8, Brust 3", "Nachthemd", "reittier"))


def stated_values(name):
    """What the list of sources says of a sample."""
    sources = (SHARED / "samples" / "helden" / "SOURCES.txt").read_text("utf-8")
    return next(part for part in sources.split("== ") if part.startswith(name))


@needs_samples
@pytest.mark.parametrize("name", ["minarax", "fatima", "boendal", "salfas"])
def test_real_heroes_have_every_value_that_their_files_store(play, name):
    stated = stated_values(name)
    said = play("/char import", file=next((SHARED / "samples" / "helden").glob(f"{name}*")))

    def line(start):
        return re.search(f"STORED {re.escape(start)} (.*)", stated)[1]

    attributes = re.findall(r"(\w+) (\d+)", line("attributes (value+mod)"))
    assert [said[key.lower()] for key, _ in attributes] == [int(n) for _, n in attributes]
    bases = re.findall(r"\d+", line("base values"))[1:]
    assert values(said, "atbasis pabasis fkbasis") == list(map(int, bases))
    combat = re.findall(r"(\S+) (\d+)/(\d+)", line("AT/PA"))
    assert said["kampf"] == {talent: (int(at), int(pa)) for talent, at, pa in combat}
    assert len(said["talent"]) == int(line("counts:").split()[0])
    talents = re.findall(r"(\w+) (\d+)", line("talents"))
    assert [said["talent"][talent] for talent, _ in talents] == [int(n) for _, n in talents]
    assert set(line("combat SF/Vorteile").split(", ")) <= set(said["sf"])
    assert all(item in said.text for item in re.findall("=([^;]+)", line("equipment")))


def test_a_second_import_keeps_the_set_in_use_or_the_players_own_armour(play):
    entries = "".join(
        f'<heldenausruestung name="nkwaffe1" waffenname="{name}" set="{number}" slot="0"/>'
        for number, name in enumerate(("Säbel", "Speer"))
    )
    play("/char import", file=with_gear(entries))
    play("/dsa waffe set:2")
    assert play("/char import", file=with_gear(entries))["waffe"] == "Speer"
    play("/char set rüstung:Gambeson")
    assert play("/char import", file=with_gear(entries))["rüstung"] == ["Gambeson"]


def test_spells_of_one_name_and_unreadable_entries(play):
    more = (
        '<zauber name="Attributo" value="2" probe=" (KL/CH/**)" repraesentation="Elf"/>'
        '<zauber name="Odem" value="?"/></zauberliste>'
    )
    said = play("/char import", file=upload(HERO.replace("</zauberliste>", more)))
    assert said["zauber"] == {"Attributo": 5, "Attributo (Elf)": 2} and "Odem" in said.text


def test_what_a_fight_uses_up_adds_to_what_the_sheet_gains_meanwhile(play):
    sheet = "le:20/30 asp:20/30 fernwaffe:Kurzbogen fk:18 pfeile:10 waffe:Schwert bf:1"
    play(f"/char new dsa Alrik {sheet}", by="pia")
    play("/fight start dsa")
    play("/fight join ini:9", "/fk wurf:19", "/dsa zauber 13/13/13 9 asp:5 wurf:3,4,5", by="pia")
    play("/dsa bf wurf:3,4", by="pia")
    play("/fight hit Alrik 6 wunden:1")
    play("/char use Alrik", "/char set le:25/30 asp:22/30 pfeile:20", by="pia", channel="inn")
    play("/fight end")
    said = play("/char show", by="pia")
    assert [said[fact] for fact in ("le", "asp", "ammo", "bf", "wounds")] == [19, 17, 19, 2, 1]


def test_running_another_games_fight_gives_no_say_over_heroes(play):
    play("/char new dsa A in:14 le:10/30", by="pia")
    play("/char new dsa B le:10/30", "/fight start generic", by="tom")
    assert "SL-Rolle" in play.refused("/probe in gruppe", by="tom")
    assert play("/dsa rast wurf:3", by="tom")["le"] == {"B": 13}
