import pytest


@pytest.fixture
def duel(play):
    """Alrik has the first turn. Further values can be laid over either fighter."""

    def begin(alrik="", ork=""):
        play(
            "/fight start dsa",
            f"/fight add Alrik at:14 pa:12 aw:10 le:30 ko:13 rs:2 tp:1w6+4 {alrik}"
            " seite:helden ini:15",
            f"/fight add Ork at:12 pa:10 aw:9 le:40 ko:12 rs:1 tp:1w6+3 {ork} ini:10",
        )
        return play("/fight next")

    return begin


@pytest.fixture
def status(play):
    """`status("Ork", "le ini")` gives those facts, or the one."""

    def of(name, facts):
        said = play(f"/fight status {name}")
        found = tuple(said[fact] for fact in facts.split())
        return found if len(found) > 1 else found[0]

    return of
