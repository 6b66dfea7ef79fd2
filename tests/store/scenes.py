"""For each game, a small fight in full swing: the start of the stored fixture and of fuzzing."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Scene:
    #: The values of both fighters.
    values: str
    #: The GM plays these last. Where the game asks questions, they leave one open.
    last: tuple[str, ...] = ()


SCENES = {
    "generic": Scene("hp:30"),
    "dsa": Scene("at:14 pa:12 le:30 ko:13 rs:2 tp:1w6+4", ("/at als:Ork ziel:Alrik wurf:5",)),
    "pf": Scene("hp:30 con:14 rk:15"),
    "halo": Scene("soldier armor weapon:ma5d,grenade ammo.ma5d:64 ammo.grenade:2"),
    "mech": Scene(
        "tonnen:70 gehen:4 springen:2 waffen.ra:ppk waffen.lt:lsr20 munition.lt:lsr20 schütze:4"
        " pilot:4 panzerung.hd:9 panzerung.ct:9 panzerung.lt:9 panzerung.rt:9 panzerung.la:9"
        " panzerung.ra:9 panzerung.ll:9 panzerung.rl:9 rücken.ct:5 rücken.lt:5 rücken.rt:5",
        ("/mech fire ppk als:Ork ziel:Alrik wurf:5",),
    ),
    "tiriel": Scene(
        "attack:8 defense:12 damage:1w6+2 lp:30 ap:20 speed:24",
        ("/tiriel attack als:Ork ziel:Alrik wurf:20,9,1",),
    ),
}
#: A game that is a shipped file, and one that its server has uploaded.
FILE_SCENES = {
    "sr5": Scene(
        "body:5 edge:2 essence:4.5 pistols:4 weapon:predator weapon.Pipe:6/5 spell:manabolt",
        ("/do pipe als:Ork ziel:Alrik wurf:5,5,2,2,2",),
    ),
    "pushed": Scene("strength:6 melee:2"),
}


def stage(play, game, scene=None, **where):
    """Pia plays Alrik from a sheet; the GM has an orc, a hidden lurker and a saved encounter."""
    scene = scene or (SCENES | FILE_SCENES)[game]
    values = scene.values
    play(f"/char new {game} Alrik {values}", "/macro set hieb 1w6+4", by="pia", **where)
    play(
        f"/char new {game} Vorlage {values}",
        f"/fight start {game}",
        "/fight add Ork char:Vorlage ini:12",
        "/fight add Lauerer char:Vorlage ini:3 verborgen",
        "/map new 8x8",
        "/map terrain wand f1",
        "/map place Ork c3",
        "/map place Lauerer g7",
        "/fight save Hinterhalt",
        **where,
    )
    play("/fight join ini:9", by="pia", **where)
    return play(
        "/map place Alrik c2",
        "/fight next",
        "/fight hit Ork 3",
        "/fight effect Alrik Segen runden:3",
        *scene.last,
        **where,
    )
