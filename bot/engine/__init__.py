"""Takes every request, typed or pressed, from its text to a stored answer."""

from bot.combat.importers import Upload
from bot.engine.engine import Engine
from bot.engine.messages import (
    File,
    Message,
    Press,
    Request,
    Response,
    ShownButton,
    ShownForm,
    Tracker,
)
from bot.engine.rendering import MARKS
from bot.framework.channel import Channel
from bot.framework.speaker import Speaker

__all__ = [
    "MARKS",
    "Channel",
    "Engine",
    "File",
    "Message",
    "Press",
    "Request",
    "Response",
    "ShownButton",
    "ShownForm",
    "Speaker",
    "Tracker",
    "Upload",
]
