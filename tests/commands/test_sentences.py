"""A sentence does what its command does, or asks with a button that does."""

import pytest

from tests.commands.test_typing import rows, told
from tests.commands.typing_scenes import scene as scene

#: A scene, what is typed, and what that means.
SURE = """
dsa | /kampf Ork 1 nimmt 7 Schaden | /fight hit o1 7
dsa | /fight o2 takes 1d6+2 damage | /fight hit o2 1d6+2
dsa twins | /kampf Ork nimmt 1 Schaden | /fight hit "Ork" 1
dsa | /kampf Ork 2 nimmt 4 Schaden am Kopf | /fight hit o2 4 zone:kopf
none mech | /mech Locust 3 Schaden linkes Bein | /fight hit Locust 3 ll
none mech | /mech Locust takes 3 damage right leg | /fight hit Locust 3 rl
none mech | /mech Locust 3 damage left arm | /fight hit Locust 3 la
none mech | /mech Locust 3 Schaden rechter Arm | /fight hit Locust 3 ra
dsa hurt | /kampf Alrik +5 LeP | /fight heal Alrik 5
dsa | /kampf Ork 2 ist tot | /fight set o2 dead
dsa | /kampf Ork 2 ergibt sich | /fight set o2 surrendered
dsa | /fight surrender Ork 2 | /fight set o2 surrendered
dsa | /fight flee Ork 2 | /fight set o2 fled
dsa | /fight hide Ork 2 | /fight set o2 hidden
dsa | /fight hide Ork 2 # im Gebüsch | /fight set o2 hidden # im Gebüsch
dsa | /kampf Ork 2 verstecken | /fight set o2 hidden
dsa lurker | /gm reveal Spinne | /fight set Spinne visible
dsa lurker | /kampf Spinne ist jetzt sichtbar | /fight set Spinne visible
dsa | /fight side Ork 2 Helden | /fight set o2 side:heroes
dsa | /fight RS Ork 2 3 | /fight set o2 rs:3
dsa | /fight hp Ork 2 9 | /fight set o2 LeP:9
dsa | /fight clone Ork 2 | /fight add copy:o2
dsa | /fight turn Ork 2 | /fight turn as:o2
dsa | /kampf Ork 2 entfernen | /fight remove o2
dsa | /kampf Ork 2 LeP auf 9 | /fight set o2 LeP:9
dsa | /kampf Ork 2 betäubt für 2 Runden | /fight effect o2 betäubt runden:2
dsa | /kampf Alrik wartet ab | /fight delay
dsa | /kampf wer ist dran? | /fight status
dsa | /kampf 2 Wölfe dazu LeP 20 INI 9 | /fight add Wolf anzahl:2 le:20 ini:9
dsa map | /map Alrik nach C4 | /map move Alrik c4
dsa map | /map move Alrik next to Ork 1 | /map move Alrik o1
dsa attacked | /pa Ork 1 | /pa als:o1
none | /macro hieb = 1w6+4 | /macro set hieb 1w6+4
none | /macro hieb = 1w6! | /macro set hieb 1w6!
dsa | /kampf Ork 1 nimmt 7 SP | /fight hit o1 7 sp
dsa | /kampf Ork 1 nimmt 7 TP | /fight hit o1 7 tp
dsa | /kampf Ork 2 ini 15 | /fight set o2 ini:15
hero | /party xp 50 | /party book xp:50
hero | /char meine Helden | /char list
none | /r 3 mal 1w20 | /roll 3x 1w20
hero | /char Klettern auf 9 | /char set talent.Klettern:9
hero | /odds Klettern +5 | /odds probe Klettern +5
hero | /dsa Klettern +5 | /probe Klettern +5
hero | /probe GE-Probe +2 | /probe GE +2
pf | /pf Willenswurf SG 14 | /pf save will dc:14
none | /pf Wahrnehmung +5 SG 15 | /pf check Wahrnehmung +5 dc:15
hero | /dsa ich würfle auf Klettern | /probe Klettern
hero | /dsa Kletternprobe +2 # Mauer | /probe Klettern +2 # Mauer
hero | /r climbing | /probe Klettern
hero | /dsa courage check | /probe MU
hero | /char | /char show
hero | /char setze MU auf 14 | /char set mu:14
hero | /char Mara löschen | /char delete Mara
hero | /dsa ich nehme 5 Schaden | /fight hit Mara 5
hero | /kampf starten | /fight start dsa
hero | /undo letzten Wurf | /undo
hero | /zauber Blitz 14/13/12 ZfW 10 | /zauber 14/13/12 10 # Blitz
dsa | /char neu Gero LeP 20 | /char new dsa Gero le:20
dsa | /dsa greife den zweiten Ork mit Finte zwei an | /at o2 finte:2
dsa | /dsa Ork 1 angreifen | /at o1
dsa | /kampf Alrik greift Ork 1 an | /at o1 als:Alrik
dsa | /kampf der Ork 1 nimmt fünf Schaden | /fight hit o1 5
dsa | /kampf Ork 1 liegt am Boden | /fight set o1 haltung:liegend
dsa | /kampf füge zwei Wölfe hinzu | /fight add Wolf anzahl:2
dsa | /fight add einen Troll | /fight add Troll
dsa | /kampf meinen Zug beenden | /fight next
dsa | /fight end turn | /fight next
dsa wolves | /kampf die Wölfe nehmen 4 Schaden | /fight hit w1 w2 4
dsa map | /map gehe 2 Felder nach Norden | /map move Alrik c4
dsa map | /map move Ork 1 2 left | /map move o1 d6
dsa map | /map wie weit ist Ork 1 entfernt? | /map distance Alrik "Ork 1"
pf | /pf I attack Goblin 2 with my sword | /pf attack g2 Longsword
pf | /at Goblin 2 | /pf attack g2
pf skilled | /pf Wahrnehmung | /pf check Perception
none halo elite | /halo schieße auf Elite | /halo shoot ziel:Elite
none halo | /halo Probe auf Stärke | /halo attribute stärke
none mech | /mech 2 mittlere Laser auf Locust | /mech fire ML,ML Locust
none | /r drei w 20 | /roll 3w20
none | /r 4d6 drop lowest 6 times | /roll 6x 4d6dl1
none | /r d20 plus 7 vs DC 15 | /roll d20+7>=15
none | /r Münze | /roll 1w[Kopf,Zahl]
none macro | /r Münze | /roll münze
none | /table neu Wetter: Sonne, leichter Regen | /gm table add Wetter Sonne "leichter Regen"
none | /hilfe wie füge ich Gegner hinzu? | /help fight add
none | /help getting started | /help
pf skilled | /pf Perception dc 15 | /pf check Perception dc:15
dsa | /kampf Ork 2 flieht | /fight set o2 fled
dsa | /kampf Ork 2 stirbt | /fight set o2 dead
dsa hurt | /kampf Alrik heilt 4 | /fight heal Alrik 4
dsa | /kampf Ork 1 ist betäubt | /fight effect o1 betäubt
none | /r 5w6 höchste 3 | /roll 5w6 kh3
none | /roll 6d10 count 7+ | /roll 6d10 t7
none mech | /mech PPK auf Locust | /mech fire PPK Locust
dsa | /fight Ork 1 Schaden: 5 | /fight hit o1 5
dsa | /fight 5 Schaden Ork 1 | /fight hit o1 5
dsa hurt | /fight 5 Heilung für Alrik | /fight heal Alrik 5
dsa hurt | /fight Alrik bekommt 5 Heilung | /fight heal Alrik 5
dsa hurt | /fight Alrik bekommt 5 LeP zurück | /fight heal Alrik 5
dsa | /fight Ork 1 verliert 5 LeP | /fight hit o1 5
dsa | /fight 5 Schaden an Ork 1 und Ork 2 | /fight hit o1 o2 5
dsa | /fight Ork 1 LeP 12 | /fight set o1 le:12
dsa | /fight auto Ork 1 | /fight auto on o1
none dsa5 brawl | /fight effect Mara 1 Stufe Furcht weniger | /fight set Mara furcht:-=1
none dsa5 brawl | /fight effect Mara Furcht +1 Stufe | /fight set Mara furcht:+=1
none dsa5 brawl | /fight effect Mara Furcht -1 Stufe | /fight set Mara furcht:-=1
none dsa5 brawl | /fight effect Mara Furcht Stufe 3 | /fight set Mara furcht:3
dsa | /fight ini Ork 1 12 | /fight set o1 ini:12
dsa | /fight set LeP von Ork 1 auf 9 | /fight set o1 le:9
dsa | /fight rename Ork 1 to Boss | /fight set o1 name:Boss
dsa | /fight Ork 1 ist 2 Runden lang betäubt | /fight effect o1 betäubt runden:2
dsa scared | /fight Ork 1 nicht mehr Furcht | /fight effect o1 Furcht weg
dsa | /fight Ork 1 vergiftet | /fight effect o1 vergiftet
dsa | /fight Ork 1? | /fight status o1
hero joined | /fight ini 12 | /fight set Mara ini:12
hero begun | /fight add mich | /fight join
hero begun | /fight count me in | /fight join
hero begun | /fight join the fight | /fight join
hero begun | /fight join mit Mara | /fight join Mara
dsa | /fight neuer Gegner: Troll le:40 ini:3 | /fight add Troll le:40 ini:3
dsa | /fight turn order | /fight status
dsa | /fight skip my turn | /fight next
dsa | /fight next player | /fight next
dsa hurt | /fight rückgängig | /undo
dsa | /fight ist vorbei | /fight end
none | /fight Pathfinder | /fight start pf
none | /dsa neuen Kampf starten | /fight start dsa
dsa map | /map Alrik läuft 2 nord | /map move Alrik c4
dsa map | /map Alrik steht auf c4 | /map place Alrik c4
dsa map | /map Alrik 2 Felder nord | /map move Alrik c4
dsa map | /map distance zwischen Alrik und Ork 1 | /map distance Alrik o1
dsa map | /map wo steht Ork 1? | /map show o1
dsa map | /map c4 | /map move c4
dsa map | /map 2 Felder nord | /map move c4
dsa map | /map move Alrik von c6 nach c4 | /map move Alrik c4
dsa map | /map delete Ork 1 | /map remove Ork 1
dsa | /map new 12 mal 8 | /map new 12x8
dsa | /map hex 12x8 | /map new hex 12x8
dsa map | /fight Alrik geht nach c4 | /map move Alrik c4
hero | /char list alle meine Helden | /char list
hero | /char wer bin ich? | /char show
hero | /char mein Geld | /char note
hero wounded | /char LeP +3 | /fight heal Mara 3
hero wounded | /char +3 LeP | /fight heal Mara 3
hero wounded | /char heilen um 3 | /fight heal Mara 3
hero | /char Schaden 3 | /fight hit Mara 3
hero | /char +50 AP | /party book ap:50
hero | /char Mara | /char show Mara
hero | /char -5 AsP | /char set asp:25
hero | /char meine LeP? | /char show
hero | /char umbenennen in Mara Rot | /char set name:"Mara Rot"
hero | /char set name auf Mira | /char set name:Mira
hero | /char use zu Mara | /char use Mara
none | /char new einen DSA-Helden namens Gero | /char new dsa Gero
none | /char neuen Helden erstellen dsa Gero | /char new dsa Gero
none | /macro hieb 1w6+4 | /macro set hieb 1w6+4
none macro | /macro würfeln münze | /roll münze
hero | /party alle würfeln Klettern | /party check Klettern
hero | /party roll Klettern +2 | /party check Klettern +2
hero | /party gib allen 50 AP | /party book ap:50
hero wounded | /party rasten | /dsa rast
none | /gm deutsch | /gm language de
none | /gm geheim 1w20 | /roll geheim 1w20
none | /gm table erstellen Wetter Sonne Regen | /gm table add Wetter Sonne Regen
none | /roll /br 1d20 | /roll blind 1d20
none | /roll !r 1d20 | /roll 1d20
none | /roll 2w6 minus 3 | /roll 2w6-3
none | /roll flip a coin | /roll 1d[Heads,Tails]
none | /roll einen sechsseitigen Würfel | /roll 1d6
none | /roll zweimal 1w20 | /roll 2x 1w20
none | /roll 1w20 dreimal | /roll 3x 1w20
none | /roll Prozent | /roll 1d100
none | /roll zwischen 1 und 30 | /roll 1d30
dsa | /fight | /fight status
none macro | /macro | /macro list
none | /dsa | /help dsa
none | /map hilfe | /help map
none | /dsa 2w6+3 | /roll 2w6+3
hero | /dsa meine Werte | /char show
hero | /dsa meine AsP? | /char show
hero | /dsa meine Talente | /char show page:talente
hero | /dsa AsP -5 | /char set asp:25
none | /pf damage 1d8+3 | /roll 1d8+3 # damage
pf | /pf damage 5 to Goblin 1 | /fight hit g1 5
pf | /pf end my turn | /fight next
dsa map | /map Alrik drehen nord | /map face Alrik nord
none | /fight start ein DSA-Kampf | /fight start dsa
pf | /fight Goblin 1 geht zu Boden | /fight effect g1 liegend
dsa | /fight füge Troll hinzu le:30 | /fight add Troll le:30
dsa | /map Karte neu 9x9 | /map new 9x9
hero | /char set mein Mut 14 | /char set mu:14
dsa map | /map show mir die Karte | /map show
"""

#: A scene, what is typed, a word of the button that is then pressed, and what that means.
LIKELY = """
dsa | /pa Ork 1 | as: | /pa als:o1
dsa | /kampf Ork 2 nimmt 4 | hit | /fight hit o2 4
dsa | /kampf Ork 2 -4 LeP | hit | /fight hit o2 4
dsa | /kampf Ork 2 -4 LeP | set | /fight set o2 LeP:-=4
dsa | /fight hp Ork 2 -4 | hit | /fight hit o2 4
dsa | /kampf Ork 2 ist versteckt | set | /fight set o2 hidden
dsa | /kampf Ork 2 ist versteckt | effect | /fight effect o2 versteckt
dsa | /kampf Alrik 1 Wunde | wunden | /fight set Alrik wunden:+=1
none | /r 2W6 mal 2 | *2 | /roll 2W6*2
dsa | /kampf nächste Runde | next | /fight next
none | /r 1-100 | 1d100 | /roll 1d100
none | /tiriel Stärke gegen 12 | <= | /roll 1d20<=12 # Stärke
hero | /dsa Kletern | Klettern | /probe Klettern
dsa map | /map Alrik c4 | move | /map move Alrik c4
dsa map | /map Alrik c4 | place | /map place Alrik c4
dsa map | /map Baum auf D5 | woods | /map terrain woods d5
dsa map | /map Baum auf D5 | cover | /map terrain cover d5
dsa | /fight 2 Wölfe le:9 ini:1 | add | /fight add Wolf anzahl:2 le:9 ini:1
dsa hurt | /fight go back | undo | /undo
dsa | /fight roll for initiative | status | /fight status
dsa map | /map move Alrik 2 steps north | move | /map move Alrik c4
dsa map | /map Fels auf d5 | wall | /map terrain wall d5
hero wounded | /party alle heilen | heal | /fight heal all full
none | /roll 3 Würfel | 3d6 | /roll 3d6
none | /gm werden | help | /help gm role
"""

UNCLEAR = """
dsa | /kampf Ork 1 wartet ab
dsa | /kampf Ork 1 ist nicht tot
dsa | /kampf Ork 1 ist dran
dsa twins | /kampf Ork 1 Schaden
dsa | /kampf nicht beenden
dsa map | /map move Ork 2 north
dsa map | /map move Alrik 9 north
dsa | /fight hit +30 "" x
"""


@pytest.mark.parametrize(("names", "typed", "meant"), rows(SURE))
def test_a_sure_sentence_is_run(scene, names, typed, meant):
    assert told(scene(names)(typed)) == told(scene(names)(meant))


@pytest.mark.parametrize(("names", "typed", "label", "meant"), rows(LIKELY))
def test_a_likely_sentence_is_asked_about(scene, names, typed, label, meant):
    send = scene(names)
    asked = send(typed)
    assert not asked.ok and asked.private
    assert told(send(asked.button(label))) == told(scene(names)(meant))


@pytest.mark.parametrize(("names", "typed"), rows(UNCLEAR))
def test_an_unclear_sentence_gets_no_guess(scene, names, typed):
    said = scene(names)(typed)
    assert not said.ok and not said.buttons and not said.response.is_error


def test_a_sentence_betrays_no_hidden_fighter(scene):
    lurking = scene("dsa")
    added = lurking("/fight add Spinne le:20 ini:1 hidden")
    assert added.ok and "Spinne" not in (added.public or "")
    for line in ("/kampf Spinne flieht", "/kampf Spinne ist tot", "/kampf Spinne ist sichtbar"):
        assert lurking(line, by="pia").text == scene("dsa")(line, by="pia").text
    hit = lurking("/kampf Spinne nimmt 3 Schaden")
    assert hit.ok and "Spinne" not in (hit.public or "")


def test_a_gm_without_a_sheet_can_let_the_party_rest(scene):
    send = scene("none")
    assert send("/char new dsa Mara le:20/30", by="pia").ok
    assert "Mara" in send(send("/party rasten").button("rast")).text


def test_full_healing_fills_the_track(scene):
    send = scene("dsa hurt")
    assert send("/fight heal Alrik voll").ok and send("/fight status Alrik")["le"] == 30


def test_a_duration_may_be_rolled(scene):
    assert "für 3 Runden" in scene("pf")("/fight effect g1 slow for 1d4 rounds dice:3").text


@pytest.mark.parametrize(
    ("sheet", "typed", "told_of"),
    [
        ("mech Kai gunnery:4", "/mw check gunnery wert:2", "2 statt der gespeicherten 4"),
        (
            "generic Mara damage:1d8",
            "/generic attack damage:1d6",
            "1W6 statt der gespeicherten 1W8",
        ),
    ],
)
def test_a_replaced_value_is_told(scene, sheet, typed, told_of):
    send = scene("none")
    assert send(f"/char new {sheet}").ok and told_of in send(typed).text


def test_a_talent_set_by_a_sentence_is_rolled_with(scene):
    send = scene("hero")
    assert send("/char Klettern auf 9").ok
    assert send("/probe Klettern wurf:5,5,5")["points"] == 9
