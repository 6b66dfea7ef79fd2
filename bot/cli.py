"""The `kampfrunde` command."""

import argparse
import asyncio
import gc
import io
import logging
import os
import sys
from contextlib import closing
from importlib import metadata
from pathlib import Path

from bot.config import Config, read_config, read_retention
from bot.engine import Engine
from bot.frontends.discord.shards import Shards
from bot.frontends.terminal.terminal import Terminal
from bot.frontends.terminal.wording import say
from bot.store.backups import back_up, restore
from bot.store.database import Store
from bot.store.errors import HostError
from bot.wording import LANGUAGES
from bot.wording.render import TextRenderer

REFUSED, HOST_ERROR, INTERRUPTED = 1, 2, 130


def main() -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    config = read_config()
    parser = _parser(config)
    options = parser.parse_args()
    if options.verb is None:
        if not config.token:
            print(TextRenderer(config.language).plain(say("no_token")), file=sys.stderr)
        options = parser.parse_args(["serve" if config.token else "play"])
    try:
        status: int = options.run(options, config)
    except HostError as error:
        print(error, file=sys.stderr)
        return HOST_ERROR
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # The reader has left, as `head` does; Python would flush again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status


def _parser(config: Config) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "kampfrunde",
        description="A dice and combat bot. Alone, it serves Discord if DISCORD_TOKEN is set,"
        " and otherwise opens the terminal table.",
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="print the version")
    stored = argparse.ArgumentParser(add_help=False)
    stored.add_argument(
        "--db", type=Path, default=config.database, metavar="PATH", help="default: %(default)s"
    )
    verbs = parser.add_subparsers(dest="verb")

    serve = verbs.add_parser("serve", parents=[stored], help="connect to Discord")
    serve.add_argument(
        "--shards",
        type=Shards.parse,
        metavar="0,1/4",
        help="serve only these of all shards, for a bot spread over several machines",
    )
    serve.set_defaults(run=_serve)

    play = verbs.add_parser("play", parents=[stored], help="play in the terminal")
    play.add_argument("--lang", choices=LANGUAGES, default=config.language)
    play.add_argument("--json", action="store_true", help="print one JSON line a command")
    play.add_argument("command", nargs="*", help="one command; without it, read lines")
    play.set_defaults(run=_play)

    backup = verbs.add_parser("backup", parents=[stored], help="copy the database, even in use")
    backup.add_argument(
        "to", nargs="?", type=Path, help="a new file or a folder; default: backups/ beside it"
    )
    backup.set_defaults(run=_back_up)

    back = verbs.add_parser("restore", parents=[stored], help="go back to a backup")
    back.add_argument("backup", type=Path, help="a file that `backup` wrote")
    back.set_defaults(run=_restore)
    return parser


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        print(f"kampfrunde {metadata.version('kampfrunde')}")
        parser.exit()


def _play(options: argparse.Namespace, config: Config) -> int:
    from bot.frontends.terminal import session  # Its prompt would cost `serve` 7 MB.

    logging.basicConfig(level=logging.WARNING)
    with closing(Engine(Store(options.db))) as engine:
        terminal = Terminal(engine, options.lang)
        if options.command:
            line = " ".join(options.command).encode(errors="replace").decode()
            return (
                0 if asyncio.run(session.play_line(terminal, line, json=options.json)) else REFUSED
            )
        play = session.play_at_prompt if sys.stdin.isatty() else session.play_piped
        asyncio.run(play(terminal, json=options.json))
    return 0


def _back_up(options: argparse.Namespace, config: Config) -> int:
    print(back_up(options.db, options.to))
    return 0


def _restore(options: argparse.Namespace, config: Config) -> int:
    kept = restore(options.db, options.backup)
    print(f"Restored {options.db} from {options.backup}.")
    if kept:
        print(f"What it held before is in {kept}.")
    return 0


def _serve(options: argparse.Namespace, config: Config) -> int:
    if not config.token:
        print(TextRenderer(config.language).plain(say("no_token")), file=sys.stderr)
        return HOST_ERROR
    retention = read_retention()
    from bot.frontends.discord.serve import serve  # discord.py is slow to import.

    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("discord").setLevel(logging.WARNING)
    with closing(Engine(Store(options.db, serving=True))) as engine:
        # Every command builds a fight and drops it again; that alone should start no collection.
        gc.freeze()
        gc.set_threshold(10_000)
        return asyncio.run(serve(engine, config.token, config.language, options.shards, retention))
