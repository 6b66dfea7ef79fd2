"""What the host sets: the environment, or a `.env` file in the working folder."""

import io
import locale
import os
import re
from dataclasses import dataclass
from pathlib import Path

from dotenv import dotenv_values
from platformdirs import user_data_path

from bot.combat.importers import Upload
from bot.store.errors import HostError
from bot.store.retention import Retention
from bot.wording import Language


@dataclass(frozen=True)
class Config:
    token: str | None
    database: Path
    language: Language


def read_config() -> Config:
    values = _values()
    database = values.get("KAMPFRUNDE_DB")
    spoken = values.get("KAMPFRUNDE_LANG") or values.get("LANG") or locale.getlocale()[0] or ""
    return Config(
        token=(values.get("DISCORD_TOKEN") or "").strip() or None,
        database=Path(database).expanduser()
        if database
        else user_data_path("kampfrunde", appauthor=False) / "kampfrunde.db",
        language="en" if spoken.lower().startswith("en") else "de",
    )


def read_retention() -> Retention:
    return Retention(_days("KAMPFRUNDE_LOG_DAYS"), _days("KAMPFRUNDE_REMOVED_DAYS"))


def _days(name: str) -> int | None:
    """A slip must neither delete everything nor quietly keep it, so it stops the start."""
    text = (_values().get(name) or "").strip()
    if text and not re.fullmatch(r"[1-9][0-9]{0,4}", text):
        raise HostError(
            f"{name} is {text!r}. Write a whole number of days from 1 to 99999,"
            " or leave it empty to keep the data."
        )
    return int(text) if text else None


def _values() -> dict[str, str | None]:
    return {**_dotenv(), **{name: value for name, value in os.environ.items() if value}}


def _dotenv() -> dict[str, str | None]:
    # Notepad adds an ending that Windows hides, and like PowerShell may save a BOM or UTF-16.
    path = next(filter(Path.is_file, (Path(".env"), Path(".env.txt"))), None)
    if path is None:
        return {}
    text = Upload(path.name, path.read_bytes()).text
    # Explorer copies a path in double quotes, between which `\n` would be a line break.
    text = re.sub(r'"[^"\r\n]*"', lambda quoted: quoted[0].replace("\\", "\\\\"), text)
    return dotenv_values(stream=io.StringIO(text), interpolate=False)
