"""Making the files of an answer, once it is stored."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.combat.report import Content
from bot.engine.faults import log_fault
from bot.engine.messages import (
    File,
    Message,
    Response,
)
from bot.engine.queues import Queues
from bot.engine.reply import Answer
from bot.engine.wording import say
from bot.framework.channel import Channel
from bot.wording import Language
from bot.wording.render import TextRenderer


class Attacher:
    """Makes the files of one answer. A picture in both of its messages is drawn only once."""

    def __init__(self, queues: Queues, channel: Channel, language: Language) -> None:
        self._queues, self._channel, self._language = queues, channel, language
        self._made: dict[int, bytes] = {}

    async def complete(self, answer: Answer) -> Response:
        response = answer.response
        if not answer.own_files and not answer.public_files:
            return response
        own = await self.attach(response.own, answer.own_files)
        public = response.public and await self.attach(response.public, answer.public_files)
        return replace(response, own=own, public=public)

    async def attach(self, message: Message, wanted: Sequence[tuple[str, Content]]) -> Message:
        """The message with its files. If one cannot be made, it says so and has none."""
        try:
            files = [File(name, await self._make(content)) for name, content in wanted]
        except Exception:
            failed = say("picture_failed", reference=log_fault("a file"))
            note = TextRenderer(self._language).markdown(failed)
            return replace(
                message, text=f"{message.text}\n{note}", brief=f"{message.brief}\n{note}"
            )
        return replace(message, files=files)

    async def _make(self, content: Content) -> bytes:
        if isinstance(content, bytes):
            return content
        if id(content) not in self._made:
            self._made[id(content)] = await self._queues.work(self._channel, content)
        return self._made[id(content)]
