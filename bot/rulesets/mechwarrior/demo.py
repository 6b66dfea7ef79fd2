"""The fight of `/fight demo mech`: a heavy 'Mech against two scouts. Its numbers are made up."""


def _armor(head: int, elsewhere: int) -> str:
    plates = (f"armor.{at}:{elsewhere}" for at in ("ct", "lt", "rt", "la", "ra", "ll", "rl"))
    return " ".join((f"armor.hd:{head}", *plates))


_SCOUT = "tons:20 walk:6 sinks:10 gunnery:2 piloting:3 weapons.ra:ML weapons.la:ML"
_HERO = (
    "tons:70 walk:4 sinks:20 gunnery:6 piloting:5 "
    "weapons.ra:PPC weapons.la:PPC weapons.rt:ML weapons.lt:ML"
)
DEMO = [
    f"/fight add Scout count:2 {_SCOUT} {_armor(3, 2)}",
    f"/fight join Hammer {_HERO} {_armor(9, 22)} rear.ct:9 rear.lt:8 rear.rt:8",
    "/map new hex 11x13",
    "/map place Hammer f13 north",
    "/map place Scout f1 south",
]
