"""Takes every request, typed or pressed, from its text to a stored answer."""

from bot.calls.room import Channel, Speaker
from bot.engine.engine import Engine
from bot.engine.messages import Control, File, Message, Press, Request, Response, Tracker
from bot.table.game import Upload

__all__ = [
    "Channel",
    "Control",
    "Engine",
    "File",
    "Message",
    "Press",
    "Request",
    "Response",
    "Speaker",
    "Tracker",
    "Upload",
]
