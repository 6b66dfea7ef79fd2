"""Units to play with, and a short way to state what a command must give."""

#: 50 t: structure 3 in the head, 16 centre, 12 in sides and legs, 8 in arms.
FRAME = (
    "tons:50 walk:4 jump:4 sinks:10 armor.hd:9 armor.ct:20 armor.lt:10 armor.rt:10 "
    "armor.la:10 armor.ra:10 armor.ll:10 armor.rl:10 rear.ct:5 rear.lt:5 rear.rt:5"
)
GUNS = "weapons.ra:ppc weapons.la:ac10 ammo.lt:ac10 weapons.rt:gauss"
DUEL = (
    "/fight start mech",
    f"/fight add A {FRAME} {GUNS} ini:20",
    f"/fight add B {FRAME} {GUNS} ini:10 side:other",
    "/fight next",
)


def fact(said, name):
    value = said.facts
    for key in name.split("."):
        value = value.get(key) if value else None
    return value


def expect(said, wanted):
    """`wanted` is such as "damage=5 armor.ct=3 MW-32": facts, and clauses that were cited."""
    for entry in wanted.split():
        name, is_fact, value = entry.partition("=")
        if is_fact:
            assert str(fact(said, name)).lower().replace(" ", "") == value, f"{entry}: {said.text}"
        else:
            assert name in said.rules, f"{name}: {said.text}"


def rows(text):
    return [[cell.strip() for cell in line.split("|")] for line in text.strip().splitlines()]


def play_script(play, script):
    """A command a line. After a bar comes what it must give, or "refused" and part of the text."""
    for command, *wanted in rows(script):
        if wanted and wanted[0].startswith("refused"):
            text = play.refused(command)
            assert wanted[0].removeprefix("refused").strip() in text, f"{command}: {text}"
        else:
            expect(play(command), " ".join(wanted))


def next_round(play):
    start = play("/fight status")["round"]
    while (said := play("/fight next"))["round"] == start:
        pass
    return said


PILOT = "gunnery:4 piloting:4"


def on_the_map(play, *lines, a="", b="", at="h25 north", other="h4 south", computed=True):
    """A faces B across a map, on A's turn. `lines` are painted on it."""
    play(*["/gm set mech.to-hit computed"] * computed, "/fight start mech")
    play(
        f"/fight add A {FRAME} {GUNS} {PILOT} ini:20 side:heroes",
        f"/fight add B {FRAME} {GUNS} {PILOT} ini:1",
    )
    play(
        *(f"/fight set {who} {values}" for who, values in (("A", a), ("B", b)) if values),
        "/map new hex 16x30",
    )
    play(*(f"/map terrain {line}" for line in lines), f"/map place A {at}", f"/map place B {other}")
    return play("/fight next")
