"""What the host sets: the environment, or a `.env` file in the working folder."""

import io
import locale
import os
from dataclasses import dataclass
from pathlib import Path

from dotenv import dotenv_values
from platformdirs import user_data_path

from bot.table.game import Upload
from bot.wording import Language


@dataclass(frozen=True)
class Config:
    token: str | None
    database: Path
    language: Language


def read_config() -> Config:
    values = {**_dotenv(Path(".env")), **{k: v for k, v in os.environ.items() if v}}
    database = values.get("KAMPFRUNDE_DB")
    spoken = values.get("KAMPFRUNDE_LANG") or values.get("LANG") or locale.getlocale()[0] or ""
    return Config(
        token=(values.get("DISCORD_TOKEN") or "").strip() or None,
        database=Path(database).expanduser()
        if database
        else user_data_path("kampfrunde", appauthor=False) / "kampfrunde.db",
        language="en" if spoken.lower().startswith("en") else "de",
    )


def _dotenv(path: Path) -> dict[str, str | None]:
    if not path.is_file():
        return {}
    # Notepad and PowerShell save it with a BOM, or as UTF-16.
    text = Upload(path.name, path.read_bytes()).text
    return dotenv_values(stream=io.StringIO(text), interpolate=False)
