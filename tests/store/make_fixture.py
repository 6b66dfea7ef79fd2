"""Keep a sample of today's stored formats: `python -m tests.store.make_fixture`.

Run it just before a release that changes what is stored, and commit the folder. The folder of
a released version is never made again: it stands for what users have on their disks.
"""

import json
import lzma
import re
import shutil
import tempfile
import tomllib
from contextlib import closing
from pathlib import Path

from bot.store.backups import back_up
from tests.playtest import Playtest
from tests.store.scenes import stage

FIXTURES = Path(__file__).with_name("fixtures")
PROJECT = Path(__file__).resolve().parents[2] / "pyproject.toml"


def change_rules(play, game, where):
    """A switch, a setting and a table of the game, as far as it has any, and a random table."""
    registry = play.engine.registry
    plugin = next(plugin for plugin in registry.plugins if plugin.game is game)
    play("/gm dice an hier", "/gm role leitung", **where)
    play("/gm table neu Beute 1-3:Nichts 4-6:Gold", **where)
    for rule in [rule for rule in plugin.rules if rule.switch][-1:]:
        play(f"/gm rule {rule.id} aus", **where)
    for setting in [each for each in plugin.settings if each.kind.choices][:1]:
        play(f"/gm set {setting.key} {setting.kind.choices[-1]} hier", **where)
    for shipped in sorted(plugin.tables, key=lambda each: len(each.shipped)):
        if change_a_figure(play, shipped.name, where):
            break


def change_a_figure(play, name, where):
    (file,) = play(f"/gm table {name}", **where).files
    for figure in re.finditer(rb"(?<=;)\d+(?=[;\r\n])", file.data):
        data = (
            file.data[: figure.start()] + b"%d" % (int(figure[0]) + 1) + file.data[figure.end() :]
        )
        if play.send(f"/gm table {name}", file=(file.name, data), **where).ok:
            return True
    return False


def typed_values(play, game, line, **where):
    """The facts of `line` that are stored as they were set, unlike what rules derive from them."""
    facts = play(line, **where).facts
    return {key: facts[key] for key in (field.names.split()[0] for field in game.sheet.fields)}


def play_game(play, game, folder):
    """Each game has a server of its own. Gives what a later version must find there."""
    where = {"server": game.id}
    last = stage(play, game.id, **where)
    change_rules(play, game, where)
    play("/roll 1w20+3 geheim", "/macro set weg 1w4", "/undo", **where)
    (sheet,) = play("/char export Alrik", by="pia", **where).files
    (folder / f"{game.id}.toml").write_bytes(sheet.data)
    (folder / f"{game.id}.jsonl.xz").write_bytes(play("/gm export", **where).files[0].data)
    count = "SELECT json_array_length(CAST(body AS TEXT), '$.questions') FROM documents"
    ((questions,),) = play.query(f"{count} WHERE server = ? AND kind = 'fight'", game.id)
    return {
        "sheet": typed_values(play, game, "/char show Alrik", by="pia", **where),
        "fighter": typed_values(play, game, "/fight status Ork", **where),
        "positions": play("/map show", **where)["positions"],
        "rules": dict(play("/gm rule", **where).facts),
        "answer": last.own.buttons[0].token if questions else None,
    }


def make(folder):
    folder.mkdir(parents=True)
    with (
        tempfile.TemporaryDirectory() as scratch,
        closing(Playtest(Path(scratch) / "a.db")) as play,
    ):
        games = play.engine.registry.games.values()
        expected = {game.id: play_game(play, game, folder) for game in games}
        (folder / "database.xz").write_bytes(lzma.compress(back_up(play.path).read_bytes()))
    lines = (f"{json.dumps(game)}: {json.dumps(facts)}" for game, facts in expected.items())
    (folder / "expected.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    folder = FIXTURES / tomllib.loads(PROJECT.read_text(encoding="utf-8"))["project"]["version"]
    shutil.rmtree(folder, ignore_errors=True)
    make(folder)
    print(folder)
