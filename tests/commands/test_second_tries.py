"""A refused line is mended by kind: where that cannot misread it is run, and else offered."""

import pytest

from bot.engine.loader import load_registry
from bot.framework.usage import own_params
from tests.commands.test_typing import rows, told
from tests.commands.typing_scenes import scene as scene

#: A scene, what is typed, and what that means.
MENDED = """
dsa | /at also ich würde dann mal auf Ork 2 hauen | /at o2
dsa | /kampf Ork 1 kriegt noch mal 5 Schaden | /fight hit o1 5
dsa | /at Ork 2 ! nimm das | /at o2 # nimm das
dsa | /at -> Ork 2, finte 2! | /at o2 finte:2
dsa | /at +2 wegen des Regens auf Ork 2 | /at o2 +2 # wegen des Regens
dsa | /at Ork 2 +2 Gegenlicht | /at o2 +2 # Gegenlicht
dsa | /at Ork 1 hab eine 7 gewürfelt | /at o1 wurf:7
dsa | /at Ork 1 7 gewürfelt | /at o1 wurf:7
dsa | /at Ork 2 ws2 f1 | /at o2 wucht:2 finte:1
dsa | /at Ork 2 3er Finte | /at o2 finte:3
dsa | /fk Alrik schießt auf Ork 2 | /fk als:Alrik o2
dsa | /fk o2 bow | /fk o2 waffe:Kurzbogen
dsa | /fk o2 böig | /fk o2 wind:böig
hero | /dsa rast 2 Nächte im Gasthaus | /dsa rast 2 # im Gasthaus
pf | /pf save Goblin 2 will +1 | /pf save will +1 as:g2
pf | /pf attack gob 2 d20+3 | /pf attack g2 bonus:3
pf | /pf attack -t g2 -b 2 -d 1 | /pf attack g2 +2 extra:1
dsa | /at -t o2 -b 2 | /at o2 -2
pf | /fight add Orc -n 2 -hp 6 | /fight add Orc count:2 hp:6
dsa map | /map move 0304 | /map move c4
pf map2 | /map move 10 ft north | /map move c4
none | /roll 6 4d6 k3 | /roll 6x 4d6kh3
none | /roll p 1d20 | /roll 1d20 secret
pf | /fight effect g1 Faith +2 AC 10 rounds | /fight effect g1 Faith ac:2 rounds:10
dsa | /fight effect o1 Furcht AT/PA -4 | /fight effect o1 Furcht at:-4 pa:-4
dsa | /fight effect o1 Furcht -2 at +1 | /fight effect o1 Furcht at:1 -2
dsa | /fight effect o1 ist vergiftet 1W6 SP pro KR | /fight effect o1 vergiftet schaden:1w6
dsa | /fight effect o1 brennt noch 3 Runden lang | /fight effect o1 brennt runden:3
dsa | /at Ork 1, hab ne 7 gewürfelt | /at o1 wurf:7
dsa | /at Alrik greift Ork 1 an | /at als:Alrik o1
dsa | /at Ork 1 2 leichter | /at o1 -2
dsa | /fight next fertig | /fight next
dsa | /fight hit 5 Feuerschaden an Ork 2 | /fight hit o2 5 # Feuerschaden
dsa | /fight add Noch 2 Orks | /fight add anzahl:2 kopie:Ork
dsa | /fight effect Segen auf Ork 1 und Ork 2 | /fight effect o1 o2 Segen
dsa | /fight effect Ork 1 -2 AT | /fight effect o1 "Malus AT" at:-2
pf orcs | /pf cast 2d6 dc 9 on both orcs | /pf cast 2d6 dc:9 o1 o2
pf | /pf attack g1 -2 for cover | /pf attack g1 -2 # for cover
none mech | /mech move Locust walked 3 | /mech move walk 3 as:Locust
none | /odds mindestens 10 mit 2w6 | /odds 2w6>=10
none | /r /gmroll 1d20 | /roll 1d20 secret
none | /char new Gero, DSA 4.1, MU 12 | /char new dsa Gero mu:12
none dsa5 | /do ich weiche aus | /do ausweichen
none dsa5 | /do Wuchtschlag II | /do attacke wuchtschlag:2
none dsa5 | /do attacke mit Finte | /do attacke finte:1
none dnd5 | /do dex save DC 14 | /do save dex dc:14
none coc7 | /do hard spot hidden 2 bonus dice | /do "spot hidden" hard bonus:2
none sr5 | /do 12 Würfel Limit 5 | /do probe pool:12 limit:5
hero | /probe Klettern (Mauer) +2 | /probe Klettern +2 # Mauer
hero | /probe MU gegen die Angst | /probe MU # gegen die Angst
hero | /probe Klettern nur für den Meister | /probe Klettern geheim
hero | /char set 5 AsP abziehen | /char set asp:25
hero | /char set -5 AsP | /char set asp:25
hero | /dsa rast eine Nacht | /dsa rast 1
dsa | /fk o2 mittlere Entfernung | /fk o2 entfernung:mittel
dsa | /fight set Ork 1 hat noch 5 LeP | /fight set o1 le:5
dsa map north | /map move 2 vor | /map move c4
none | /r Angriff d20+5, Schaden d8 | /roll Angriff d20+5; Schaden d8
none | /odds 13/12/14 TaW 7 | /odds probe 13/12/14 7
none | /macro set 1d8+3 als Schwert | /macro set Schwert 1d8+3
none | /fight start Cthulhu | /fight start coc7
none dsa5 | /do Mutprobe | /do MU
none mech lasers | /mech fire all lasers | /mech fire 2 ML smalllaser
none mech lasers | /mech fire medium lasers | /mech fire 2 ML
none mech lasers | /mech fire alles außer Small Laser | /mech fire 2 ML PPC
dsa | /at Ork 2 hab ne 5 | /at o2 wurf:5
dsa | /fight hit Ork 1 5 SP ohne Rüstung | /fight hit o1 5 sp
dsa | /fight hit Ork 1 6 durch das Feuer | /fight hit o1 6 # durch das Feuer
dsa | /fight auto both orks | /fight auto on o1 o2
dsa | /fight status wie fit wirkt Ork 2 | /fight status o2 # fit wirkt
pf | /fight effect g1 bless +1 to hit | /fight effect g1 bless attack:1
dsa hexes | /map terrain heavy woods in 0505 | /map terrain heavy-woods e5
dsa hexes | /map face one hexside left | /map face northwest
none | /r 4d6 drop the lowest, six times | /roll 6x 4d6dl1
none | /r 1d20 + 5 w/ advantage | /roll 2d20kh1+5
none | /r drei Zwanziger | /roll 3d20
none | /odds d20+6 to beat DC 15 | /odds d20+6>=15
none dsa5 | /do Klettern um 1 erschwert | /do Klettern -1
dsa | /at 2. Ork | /at o2
dsa | /at Ork #2 | /at o2
dsa | /odds Finte 2 auf Ork 1 | /odds at o1 finte:2
dsa | /at nicht Ork 1, sondern Ork 2 | /at o2
pf | /pf attack shoot at g1 | /pf attack ranged g1
none dnd5 | /do take the dodge action | /do dodge
none coc7 | /do spot hidden 60 bonus die | /do "spot hidden" value:60 bonus:1
none dsa5 | /do Klettern 13/14/12 FW 7 | /do Klettern e1:13 e2:14 e3:12 fw:7
pf | /fight effect g1 shaken 3 rds | /fight effect g1 shaken rounds:3
dsa | /fight hit Alrik gibt Ork 1 5 Schaden | /fight hit o1 5
dsa | /fight hit Ork 1 5 von Alrik | /fight hit o1 5 # von Alrik
dsa | /at Ork 1 +2 statt +4 | /at o1 +2
pf | /pf heal Goblin 1 heals Goblin 2 1d8 | /pf heal as:g1 g2 1d8
hero | /char set LeP +5 | /char set le:30
none tiriel | /tiriel attack sword | /tiriel attack Schwert
none | /r 5d10 count 8s and up | /roll 5d10t8
none | /r 5w10 8 oder höher ist ein Erfolg | /roll 5w10t8
none mech | /mech crit Locust linker Torso | /mech crit target:Locust zone:lt
none | /r 1d20+11/+6/+1 | /roll 1d20+11; 1d20+6; 1d20+1
none | /r 10d6 hitting on 4s | /roll 10d6t4
none | /r 1d20+8 to hit; 1d12+6 dmg | /roll to hit: 1d20+8; dmg: 1d12+6
none | /macro set Axt ist 1w6+3 | /macro set Axt 1w6+3
dsa | /at Ork 2, hab an 7er gewürfelt | /at o2 wurf:7
dsa | /at Ork 2 Wuchtschalg 2 | /at o2 wucht:2
dsa | /fight add No 2 Orks | /fight add anzahl:2 kopie:Ork
dsa | /fight add noch 2 Goblins | /fight add Goblin anzahl:2
pf | /fight add two more goblins | /fight add count:2 copy:g1
pf | /fight add Boss like Goblin 1 | /fight add Boss copy:g1
pf | /fight effect g1 haste 2 minutes | /fight effect g1 haste rounds:20
dsa | /fight effect o1 Furcht für 5 Minuten | /fight effect o1 Furcht # für 5 Minuten
dsa | /dsa aktion Trank suchen für zwei Runden | /dsa aktion Trank suchen dauer:4
none | /macro set stats 4d6 drop lowest | /macro set stats 4d6 dl1
none | /r 1d20+1/-4 | /roll 1d20+1; 1d20-4
none swade foes | /do init 9 + 2d6 | /fight set Mara ini:9+2d6
dsa | /fight delay until after Ork 2 | /fight delay o2
none mech lasers | /mech fire RA PPC needing 8s | /mech fire ppc from:ra tn:8
none mech lasers | /mech pilot PSR for 20+ damage | /mech pilot damage:20
none mech lasers | /mech melee tritt mitm rechten Fuß | /mech melee kick right
pf | /pf attack PA g1 bab:4 | /pf attack g1 powerattack bab:4
none dnd5 | /do reflex save | /do save dex
none | /odds at least 15 on d20+6 with advantage | /odds 2d20kh1+6>=15
none | /macro set Axt: 1W+4 | /macro set Axt 1W+4
none | /fight start Der Überfall, DSA 4.1 | /fight start dsa # Der Überfall
dsa | /fk mitm Kurzbogen aufn Ork 2 | /fk o2
dsa | /dsa aktion Trank suchen, dauert 2 KR | /dsa aktion Trank suchen dauer:4
dsa map | /map face zum Ork 1 drehen | /map face osten
dsa hexes | /map terrain woods at 0505 and 0506 | /map terrain woods e5 e6
dsa wolves | /fight auto beide Wölfe | /fight auto on w1 w2
none mech | /mech heat Locust 4 Hitze dazu | /mech heat +4 as:Locust
pf | /fight hit Goblin 2 takes 3 fire | /fight hit g2 3 energy:fire
none swade foes | /do Schießen auf Ork 2 | /do schießen Bogen o2
none swade foes | /do flee | /fight flee
dsa | /fight add noch ein Ork wie Ork 2 | /fight add kopie:o2
dsa | /at o2, 2 in die Finte und 3 in den Wucht | /at o2 finte:2 wucht:3
dsa | /at o2 liegt ne 6 | /at o2 wurf:6
dsa | /fight set Ork 2 LeP 8 weniger | /fight set o2 le:22
hero | /char set AsP 4 runter | /char set asp:26
dsa | /tp 5 o1 Kopf direkt ohne RS | /tp 5 o1 zone:kopf sp
dsa | /fight pause das Essen ist da | /fight pause # das Essen ist da
dsa | /fight remove Ork 2 ergibt sich | /fight remove o2
pf | /pf save will, not reflex | /pf save will
none | /r d20+7 to hit, 1d10+4 dmg | /roll to hit: d20+7; dmg: 1d10+4
none mech | /mech heat Locust 3 zu viel | /mech heat -3 as:Locust # zu viel
none mech | /fight hit Locust 5 rear CT | /fight hit Locust 5 side:rear zone:ct
pf | /fight heal g1 7 temp hp | /fight set g1 temp:7
pf | /pf attack g1 as he runs past | /pf attack g1 # as he runs past
none | /r dreimal W20 | /roll 3x W20
none | /game use D&D 5th edition | /game use dnd5
dsa | /at Alrik -> Ork 2 | /at als:Alrik o2
none mech lasers | /mech pilot +1 took 20 damage | /mech pilot +1 # took 20 damage
pf | /fight effect g1 bless +1 attack 3 min | /fight effect g1 bless attack:1 rounds:30
dsa hurt | /fight set Alrik LeP 3 zurück | /fight set Alrik LeP +3
dsa | /dsa umwandeln ich geh in die Defensive | /dsa umwandeln pa
none swade | /do unshake shaken | /do recover shaken
"""

#: A scene, what is refused, a word of the button that is then pressed, and what that means.
OFFERED = """
dsa | /at wütend Ork 2 | /at Ork 2 | /at o2 # wütend
dsa | /at Ork 2 Hieb 3 | /at Ork 2 | /at o2 # Hieb 3
dsa | /at Ork 2 nicht mit Finte 2 | /at Ork 2 | /at o2 # nicht mit Finte 2
none swade foes | /do kämpfen | Ork 2 | /do kämpfen o2
hero | /probe Kletern ob das Seil hält | Klettern | /probe Klettern # ob das Seil hält
none | /r 4d6 drop lowest x6 | 6x | /roll 6x 4d6dl1
dsa hurt | /fight heal Alrik auf 25 | set | /fight set Alrik le:25
dsa scared | /fight effect o1 Furcht endet | remove | /fight effect o1 Furcht weg
dsa scared | /fight effect o1 keine Furcht | remove | /fight effect o1 Furcht weg
dsa | /fight set o1 Ini -3 | ändern | /fight set o1 ini:-=3
none | /r 2d6 reroll 1s and 2s | ro<=2 | /roll 2d6 ro<=2
none | /fight start | Halo | /fight start halo
none | /char new Gero MU 14 LeP 30 | DSA 4.1 | /char new dsa Gero mu:14 le:30
none | /roll 1d20 2 | + | /roll 1d20+2
hero | /char set Klettern +1 | ändern | /char set talent.Klettern:11
none | /r 2w6 reroll 1s | ro1 | /roll 2w6 ro1
none | /odds eine 18 mit 3w6 | >= | /odds 3w6>=18
none | /odds 10w6 mindestens 3 Erfolge | Kommentar | /odds 10w6 # mindestens 3 Erfolge
dsa | /fight hit Ork 1 kassiert 4 | Ork 1 4 | /fight hit o1 4 # kassiert
pf | /pf attack g1 Flanke vergessen, +2 | Ohne die +2 | /pf attack g1 flanke
dsa | /at haue Ork 2 mit Wuchtschlag 4, +4 | Ohne die +4 | /at o2 wucht:4
none | /r 2w6+3 doppelt | *2 | /roll (2w6+3)*2
none | /r d20 behind the screen | Geheim | /roll geheim d20 behind the screen
hero | /r 3w20 Klettern | probe | /probe Klettern
"""

#: Without a word of it, each would be accepted and mean something else.
NEVER_RUN = """
dsa | /at kann ich Ork 1 angreifen?
dsa | /fight end wie geht das
dsa | /at Ork 1 ich hab 14
dsa | /at Ork 1 +2 Schaden
dsa | /at schieße auf Ork 1
dsa | /at Ork 2 statt Ork 1 geheim
dsa | /fight hit Ork 1 hat noch 5 LeP
dsa | /fight set Ork 1 bekommt 5 LeP
hero | /probe Klettern um drei
hero | /party book 100 AP einsetzen
pf | /pf attack g1 (vital strike)
dsa | /fight pause bitte noch nicht
dsa | /dsa umwandeln keine Defensive
dsa map | /map distance how far is the troll from Ork 1
"""


@pytest.mark.parametrize(("names", "typed"), rows(NEVER_RUN))
def test_a_word_that_may_matter_is_not_passed_over(scene, names, typed):
    said = scene(names)(typed)
    assert not said.ok and said.private


def test_a_corrected_modifier_replaces_the_earlier_one(scene):
    send = scene("dsa")
    assert send("/at o1 +4 wurf:15")["effective"] == 16 - 4
    assert send("/fix +2 statt +4")["effective"] == 16 - 2
    assert send("/fix nicht +2 sondern +3")["effective"] == 16 - 3


@pytest.mark.parametrize(("names", "typed", "meant"), rows(MENDED))
def test_a_mended_line_is_run(scene, names, typed, meant):
    assert told(scene(names)(typed)) == told(scene(names)(meant))


@pytest.mark.parametrize(("names", "typed", "label", "meant"), rows(OFFERED))
def test_what_may_matter_is_left_out_only_by_a_button(scene, names, typed, label, meant):
    send = scene(names)
    asked = send(typed)
    assert not asked.ok and asked.private
    assert told(send(asked.button(label))) == told(scene(names)(meant))


def test_a_line_that_was_only_tried_leaves_nothing_behind(scene):
    send = scene("dsa")
    first = send("/at o1 wurf:19")
    assert send("/fix wütend Ork 2").buttons == ["/fix Ork 2"]
    assert send("/fight remove o2 fluchend").buttons == ["/fight remove o2"]
    assert send("/fight status o2")["le"] == 30
    assert first.ok and "Ork 1" in send("/fix +1").text.splitlines()[0]


def test_a_bare_twenty_stays_a_number_and_offers_the_die(scene):
    send = scene("none")
    said = send("/roll 20+3 geheim")
    rolled = send(said.button("W20"))
    assert said["total"] == 23 and "1W20" in rolled.text and "1W20" not in rolled.public


def test_a_bonus_beside_its_option_counts_too_and_can_be_taken_back(scene):
    send = scene("pf")
    both = send("/pf attack g1 +2 flanking dice:3")
    assert both["total"] == 3 + 7 + 2 + 2
    assert send(both.button("Ohne"))["total"] == 3 + 7 + 2


def test_a_correction_in_words_asks_whether_its_number_restates_the_option(scene):
    for label, total in (("Ohne", 3 + 7 + 1 + 2), ("zusätzlich", 3 + 7 + 1 + 2 + 2)):
        send = scene("pf")
        assert send("/pf attack g1 +1 dice:3")["total"] == 3 + 7 + 1
        asked = send("/fix Flanke vergessen, +2")
        assert not asked.ok and send(asked.button(label))["total"] == total


RESTATED = """
pf | /pf attack g1 cover -4 | yes
pf | /pf attack g1 charge, +2 | yes
dsa | /at o1 Kopf +4 | yes
dsa | /at o1 Finte 2 +2 | yes
none dsa5 | /do attacke wuchtschlag 2 -2 | yes
dsa | /at o1 Finte 2 +3 | no
dsa | /at o1 finte:2 +2 | no
dsa | /at o1 niederwerfen +4 | yes
dsa | /at o1 niederwerfen +2 | no
pf | /pf attack g1 ranged +2 | no
pf | /pf attack g1 flanking +1 | no
pf | /pf save will +2 | no
none | /pf attack +7 ranged | no
"""


@pytest.mark.parametrize(("names", "typed", "is_told"), rows(RESTATED))
def test_a_number_that_may_restate_an_option_is_pointed_out(scene, names, typed, is_told):
    said = scene(names)(typed)
    assert said.ok and ("zusätzlich zu „" in said.text) == (is_told == "yes")


def test_what_is_said_to_be_worth_something_is_a_flag_or_a_choice():
    for plugin in load_registry().plugins:
        params = [param for each in plugin.commands for param in own_params(each.arguments)]
        names = {name for param in params for name in (*param.names, *param.kind.choices)}
        assert set(" ".join(plugin.aliases.worth.values()).split()) <= names


def test_an_option_instead_of_another_takes_that_one_back(scene):
    send = scene("dsa")
    assert send("/at o1 wucht:4 wurf:15")["effective"] == 16 - 4
    assert send("/fix Finte 2 statt Wuchtschlag")["effective"] == 16 - 2
    assert send("/fix Finte 3 statt Finte 2")["effective"] == 16 - 3
    assert send("/fix finte:1 statt finte:3")["effective"] == 16 - 1
    send = scene("pf")
    assert send("/pf attack g1 flanking dice:3")["total"] == 3 + 7 + 2
    assert send("/fix +1 instead of flanking")["total"] == 3 + 7 + 1


@pytest.mark.parametrize("first", ["/roll 1d20+5 with advantage", "/do attack +5 advantage"])
@pytest.mark.parametrize(
    "change",
    [
        "with disadvantage instead of advantage",
        "mit Nachteil statt mit Vorteil",
        "not advantage but disadvantage",
    ],
)
def test_disadvantage_instead_of_advantage_keeps_dice_and_bonus(scene, first, change):
    send = scene("none dnd5")
    assert send(f"{first} dice:17,4")["total"] == 17 + 5
    assert send(f"/fix {change}")["total"] == 4 + 5


def test_words_that_correct_plain_dice_do_not_become_a_roll_of_nothing(scene):
    send = scene("none")
    assert send("/roll 1d20+5").ok and not send("/fix Bogen statt Schwert").ok


def test_a_fighter_without_values_is_offered_the_sheet_that_begins_so(scene):
    send = scene("dsa")
    assert send('/char new dsa "Troll vom Berg" le:55 bestiarium').ok
    assert send(send("/fight add Troll ini:3").button("Troll vom Berg")).ok
    assert send("/fight status Troll")["le"] == 55


def test_a_weapon_behind_printed_values_needs_no_colon(scene):
    added = scene("dsa")("/fight add 2 Räuber AT 12 PA 9 LE 28 RS 1 waffe Säbel")
    assert "Säbel AT 12" in added.text and "Nicht gelesen" not in added.text


def test_a_file_game_says_when_a_typed_value_beats_the_sheet(scene):
    send = scene("none coc7")
    assert send("/char set horchen:60").ok
    assert "45 statt der gespeicherten 60" in send("/do horchen 45").text
    assert "statt" not in send("/do horchen").text


def test_a_weapon_without_a_count_is_one_and_offers_all_of_its_kind(scene):
    send = scene("none mech lasers")
    one = send("/mech fire M-Laser mw:9")
    assert "Hitze +3" in one.text and "Hitze +6" in send(one.button("Stattdessen 2×")).text


def test_sp_pass_the_armour_in_a_game_file_too(scene):
    send = scene("none")
    assert send("/fight start dsa5").ok and send("/fight add Ork lep:20 rs:3 ini:1").ok
    assert "15/20" in send("/kampf Ork kriegt noch 5 SP").text
    assert "13/20" in send("/fight hit Ork 5 TP").text


def test_a_copy_is_as_its_model_entered_even_if_that_is_gone(scene):
    send = scene("dsa scared")
    assert send("/fight hit o1 20").ok and send("/fight remove o2").ok
    assert send("/fight add Rufus kopie:o1").ok
    rufus = send("/fight status Rufus")
    assert rufus["le"] == 30 and "Wunde" not in rufus.text and "Furcht" not in rufus.text
    assert send("/fight remove o1").ok and send("/fight add noch 2 Orks").ok
    assert send("/fight status o2")["le"] == 30


def test_a_copy_of_one_who_entered_hidden_is_hidden(scene):
    send = scene("dsa")
    assert send("/fight add Geist le:9 verborgen").ok
    said = send("/fight add noch ein Geist")
    assert "Geist 2" in said.text and "Geist" not in (said.public or "")


def test_a_namesake_without_values_offers_them(scene):
    send = scene("dsa")
    assert send(send("/fight add Ork").button("Werten von Ork")).ok
    assert send("/fight status o3")["le"] == 30 and not send('/fight status "Ork"').ok


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("1d20+3 stealth dc 15", "1d20+3>=15"),
        ("1d100 Horchen 45", "1d100<=45"),
        ("6d6 wie viele Sechsen", "6d6cs=6"),
        ("2d6+4 halbiert, aufrunden", "ceil((2d6+4)/2)"),
        ("3d6 for each of 4 goblins", "4x 3d6"),
    ],
)
def test_a_comment_that_sounds_like_a_rule_changes_nothing_and_offers_it(scene, typed, meant):
    dice, comment = typed.split(maxsplit=1)
    plain, hinted = scene("none")(f"/roll {dice} # {comment}"), scene("none")(f"/roll {typed}")
    assert hinted["total"] == plain["total"]
    assert f"{meant} würfeln" in hinted.buttons
    assert "nur ein Kommentar" in hinted.text and "nur ein Kommentar" not in plain.text
