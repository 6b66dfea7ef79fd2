"""The scenes of `tests/rounds/`, in a Discord channel."""

from bot.store.log import Log
from tests.playtest import SHARED
from tests.rounds.by_buttons import SCENES


async def set_up(chat, scene):
    """Gives everyone who takes part."""
    users = {"gm": chat.gm, "pia": chat.pia, "tom": chat.tom}
    speaker = chat.gm
    for line in (SCENES / f"{scene}.txt").read_text(encoding="utf-8").splitlines():
        before, _, sample = line.partition(' file:"{samples}/')
        if line.startswith("@user "):
            name = line.split()[1]
            if name not in users:
                users[name] = chat.guild.add_member(chat.env.create_user(name.title()))
            speaker = users[name]
        elif sample:
            path = SHARED / "samples" / sample.rstrip('"')
            await chat(before, by=speaker, file=(path.name, path.read_bytes()))
        elif line.startswith("/"):
            await chat.quietly(line, by=speaker)
    return list(users.values())


async def press_main(chat, users):
    """The highlighted button of the channel's last message, by the one that it is meant for."""
    last = chat.posts()[-1]
    (label,) = (text for text, item in last.buttons.items() if _is_highlighted(item))
    _, entry, index = last.buttons[label].custom_id.split(":")

    def meant_for(db):
        stored = Log(db, str(chat.guild.id)).get(str(chat.channel.id), int(entry))
        return stored.body.buttons[int(index)].meant_for

    user = await chat.engine.store.read(meant_for)
    return await chat.press(last, label, by=next(each for each in users if str(each.id) == user))


def _is_highlighted(item):
    return getattr(getattr(item, "style", None), "name", "") == "primary"
