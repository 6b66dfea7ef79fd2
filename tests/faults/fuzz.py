"""Fuzzing, under a cap on memory and time: `python -m tests.faults.fuzz [--count N] [--seed N]`.

Whatever is typed or attached must be accepted or refused, soon, and leave data that loads and
that can be exported and imported again. Each kind of fault is printed once, with its input.
"""

import argparse
import faulthandler
import logging
import random
import sys
import tempfile
import time
import traceback
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path

from msgspec.structs import replace

from bot.engine import Press
from bot.engine.loader import load_registry
from bot.framework.channel import ChannelState
from bot.wording import LANGUAGES
from tests.faults import spoiler
from tests.faults.typist import Typist
from tests.playtest import Playtest, Said
from tests.store.scenes import Scene, stage

MOST_MEMORY = 2**30
#: Of processor time. Odds and pictures are counted in, though they would run in a worker.
LONGEST_COMMAND_S = 3
HUNG_S = 60
COMMANDS_A_FIGHT = 150
KINDS = ("commands", "shipped", "dice", "files")
#: They would end the fight, or the fuzzer's hold on it, too often.
RARE = {
    "fight end",
    "fight pause",
    "fight remove",
    "gm purge",
    "privacy delete",
    "gm handover",
    "map delete",
}


class Fuzzer(logging.Handler):
    """The engine answers a crash politely and logs it, so this listens to its log."""

    def __init__(self, play, rng):
        super().__init__(logging.ERROR)
        self.play, self.rng = play, rng
        self.typist = Typist(play.engine.registry, rng)
        self.faults, self.tally = {}, Counter()
        self.recent = []

    def emit(self, record):
        if record.exc_info:
            frame = traceback.extract_tb(record.exc_info[2])[-1]
            self.fault(f"{frame.filename}:{frame.lineno}", "".join(self.format(record)[-1500:]))
        else:
            self.fault(record.getMessage()[-120:], record.getMessage())

    def fault(self, kind, detail=""):
        self.faults.setdefault(kind, f"{kind}\n{detail}\nafter {self.recent[-3:]!r:.1500}")

    def send(self, command, **where):
        request = self.play.request(command if isinstance(command, str) else "", **where)
        if isinstance(command, Press):
            request = replace(request, press=command)
        self.recent = [*self.recent[-5:], (command, where)]
        faulthandler.dump_traceback_later(HUNG_S, exit=True)
        start = time.process_time()
        said = Said(self.play.run(self.play.engine.handle(request)))
        if time.process_time() - start > LONGEST_COMMAND_S:
            self.fault(f"slow: {str(command).split()[:2]}")
        self.tally["accepted" if said.ok else "refused"] += 1
        return said

    def look(self, what, work):
        try:
            return work()
        except Exception as error:
            self.fault(f"{what}: {error!r:.100}", traceback.format_exc()[-1500:])

    def fight(self, game, server, scene=None, length=COMMANDS_A_FIGHT):
        play, registry, rng = self.play, self.play.engine.registry, self.rng
        plugin = registry.games.plugins.get(game.id)
        own = [each.name for each in plugin.commands] if plugin else ["do"]
        weights = {name: 0.1 if name in RARE else 1 for name in registry.commands}
        weights |= dict.fromkeys(own, len(weights) / max(len(own), 1))
        weights |= {
            "fight next": 10,
            "fight set": 10,
            "char set": 6,
            "fight hit": 4,
            "odds": 3,
            "fix": 3,
        }
        play.language = rng.choice(LANGUAGES)
        said = stage(play, game.id, scene, server=server)
        for name, data in rng.choices(spoiler.foreign_files(), k=4) if game.sheet.importers else ():
            self.send("/char import Gast", file=(name, data), server=server)
            self.send("/fight add char:Gast seite:gäste", server=server)
            self.send("/char delete Gast", server=server)
        self._house_rules(game, server)
        for name in rng.choices(list(weights), list(weights.values()), k=length):
            where = {"server": server, "by": rng.choice(("gm", "gm", "gm", "gm", "pia", "gast"))}
            self.typist.names = self.look("names", lambda: self._names(server)) or []
            if said.own.buttons and rng.random() < 0.4:
                control = rng.choice(said.own.buttons)
                said = self.send(Press(control.token, rng.randrange(len(control.choices))), **where)
            else:
                said = self._type(self.typist.line(name, game), where)
            if said.fight_changed and rng.random() < 0.2:
                self.look("tracker", lambda: play.tracker(server=server))
        for group, name in (("char", "Vorlage"), ("char", ""), ("gm", "")):
            for file in self.send(f"/{group} export {name}", server=server).files:
                again = self.send(f"/{group} import", file=(file.name, file.data), server=server)
                if not again.ok:
                    self.fault(f"its own export is refused: {again.text[:40]}", again.text)

    def _type(self, line, where):
        if self.rng.random() < 0.4:
            started = self.rng.choice((line[: self.rng.randint(0, len(line))], f"{line} "))
            found = self.look(started[:12], lambda: self.play.suggest(started, **where))
            line = self.rng.choice(found or [line])
        if (said := self.send(line, **where)).ok:
            self.typist.learn(line)
        return said

    def _house_rules(self, game, server):
        registry, rng = self.play.engine.registry, self.rng
        share = rng.choice((0, 0.1, 0.5))
        for rule in registry.rules.values():
            if rule.switch == rule.id and rng.random() < share:
                self.send(f"/gm rule {rule.id} aus", server=server)
        for key, setting in registry.settings.items():
            if "." in key and rng.random() < share:
                self.send(f"/gm set {key} {self.typist.value(setting.kind)}", server=server)
        for name in registry.tables:
            if name.startswith(f"{game.id}.") and rng.random() < share:
                (file,) = self.send(f"/gm table {name}", server=server).files
                edited = (file.name, spoiler.edit_figures(file.data, rng))
                self.send(f"/gm table {name}", file=edited, server=server)

    def _names(self, server):
        play = self.play
        channel = play.request(server=server).channel
        read = play.engine.store.read(
            lambda db: ChannelState(db, play.engine.registry.games, channel).fight
        )
        return [each.name for each in fight.fighters] if (fight := play.run(read)) else []

    def commands(self, count, games):
        for number in range(-(-count // COMMANDS_A_FIGHT)):
            self.fight(games[number % len(games)], f"fight{number}")

    def shipped(self, count, games):
        """The same in the games that are files, with the demo's hero on both sides."""
        length = min(COMMANDS_A_FIGHT, -(-count // len(games)))
        for number in range(-(-count // length)):
            game = games[number % len(games)]
            self.fight(game, f"shipped{number}", Scene(game.definition.demo[0][1]), length)

    def dice(self, count, games):
        self.send("/macro set hieb 1w6+4")
        for _ in range(count):
            self.send(f"/{'odds' if self.rng.random() < 0.05 else 'roll'} {self.typist.dice()}")

    def files(self, count, games):
        samples = spoiler.samples(self.play, games)
        for number in range(count):
            sample = samples[number % len(samples)]
            file = (sample.name, spoiler.spoil(sample.data, self.rng))
            if self.send(sample.command, file=file, server=sample.server).ok:
                for line in sample.afterwards:
                    self.send(line, server=sample.server)


def _games_for(kind, known, only):
    if kind == "shipped":
        return [known.shipped(each).game for each in known.shipped_sources if only in (each, None)]
    return [game for game in known.values() if only in (game.id, None)]


def main():
    registry = load_registry()
    parser = argparse.ArgumentParser("python -m tests.faults.fuzz", description=__doc__)
    parser.add_argument("--only", choices=KINDS)
    parser.add_argument("--game", choices=[*registry.games, *registry.games.shipped_sources])
    parser.add_argument("--count", type=int, default=3000, help="inputs of each kind")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with suppress(ImportError, ValueError):  # Windows and macOS have no such cap.
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Playtest(Path(folder) / "fuzz.db", seed=options.seed)) as play,
    ):
        fuzzer = Fuzzer(play, random.Random(options.seed))
        logging.getLogger("bot").addHandler(fuzzer)
        for kind in [options.only] if options.only else KINDS:
            if games := _games_for(kind, registry.games, options.game):
                getattr(fuzzer, kind)(options.count, games)
        query = "SELECT DISTINCT json_extract(CAST(body AS TEXT), '$.command') FROM log WHERE ok"
        reached = {name for (name,) in play.query(query)}
    unreached = sorted({each.name for each in registry.commands.values()} - reached)
    print(*fuzzer.faults.values(), dict(fuzzer.tally), f"Never accepted: {unreached}", sep="\n\n")
    return bool(fuzzer.faults)


if __name__ == "__main__":
    sys.exit(main())
