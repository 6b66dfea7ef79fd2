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
from bot.wording import Language


@dataclass(frozen=True)
class Config:
    token: str | None
    database: Path
    language: Language


def read_config() -> Config:
    values = {**_dotenv(), **{k: v for k, v in os.environ.items() if v}}
    database = values.get("KAMPFRUNDE_DB")
    spoken = values.get("KAMPFRUNDE_LANG") or values.get("LANG") or locale.getlocale()[0] or ""
    return Config(
        token=(values.get("DISCORD_TOKEN") or "").strip() or None,
        database=Path(database).expanduser()
        if database
        else user_data_path("kampfrunde", appauthor=False) / "kampfrunde.db",
        language="en" if spoken.lower().startswith("en") else "de",
    )


def _dotenv() -> dict[str, str | None]:
    # Notepad adds an ending that Windows hides, and like PowerShell may save a BOM or UTF-16.
    path = next(filter(Path.is_file, (Path(".env"), Path(".env.txt"))), None)
    if path is None:
        return {}
    text = Upload(path.name, path.read_bytes()).text
    # Explorer copies a path in double quotes, between which `\n` would be a line break.
    text = re.sub(r'"[^"\r\n]*"', lambda quoted: quoted[0].replace("\\", "\\\\"), text)
    return dotenv_values(stream=io.StringIO(text), interpolate=False)
