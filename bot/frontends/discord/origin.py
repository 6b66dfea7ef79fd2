"""Who is asking, where, and what the bot may do there."""

import discord
from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Channel, Press, Request, Speaker
from bot.frontends.discord.cards import Card
from bot.store.users import own_server
from bot.wording import Language

_CHAT = "chat-"
#: All that the invite link asks for.
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    pin_messages=True,
    read_message_history=True,
)


class Place(Struct, frozen=True):
    """A channel or thread, as the bot can reach it without an interaction."""

    channel: Channel
    messages: discord.PartialMessageable
    may_post: bool
    may_attach: bool
    may_pin: bool

    def fitted(self, card: Card) -> Card:
        """A missing permission costs the picture, not the whole message."""
        return card if self.may_attach else replace(card, largest_file=0)

    async def send(self, card: Card) -> discord.Message:
        return await self.messages.send(**self.fitted(card).sending())


def from_interaction(
    interaction: discord.Interaction, line: str = "", press: Press | None = None
) -> tuple[Request, Place]:
    user, channel_id = interaction.user, interaction.channel_id or 0
    if interaction.guild_id:
        # Installed for a user alone, the bot is no member of the server.
        is_member = interaction.is_guild_integration()
        allowed = interaction.app_permissions if is_member else discord.Permissions.none()
        server, manages = str(interaction.guild_id), interaction.permissions.manage_guild
    elif interaction.context.private_channel:
        # A chat among users: they share one table, and its GM is whoever starts a fight.
        server, manages, allowed = f"{_CHAT}{channel_id}", False, discord.Permissions.none()
    else:
        server, manages, allowed = own_server(str(user.id)), True, PERMISSIONS
    channel = Channel(server, str(channel_id))
    language: Language = "de" if interaction.locale is discord.Locale.german else "en"
    speaker = replace(_speaker(user, manages), among_equals=server.startswith(_CHAT))
    request = Request(str(interaction.id), channel, speaker, language, line, press)
    return request, _place(interaction.client, channel, interaction.channel, allowed)


def from_message(
    client: discord.Client, message: discord.Message, line: str, language: Language
) -> tuple[Request, Place]:
    author = message.author
    if isinstance(author, discord.Member):
        server, manages = str(author.guild.id), author.guild_permissions.manage_guild
        allowed = _permissions(message.channel, author.guild)
    else:
        server, manages, allowed = own_server(str(author.id)), True, PERMISSIONS
    channel = Channel(server, str(message.channel.id))
    request = Request(str(message.id), channel, _speaker(author, manages), language, line)
    return request, _place(client, channel, message.channel, allowed)


def from_cache(client: discord.Client, channel: Channel) -> Place | None:
    """A channel of a server that the bot is a member of."""
    known = client.get_channel(int(channel.id)) if channel.id.isdecimal() else None
    if not isinstance(known, discord.abc.GuildChannel | discord.Thread):
        return None
    return _place(client, channel, known, _permissions(known, known.guild))


def _speaker(user: discord.User | discord.Member, manages_server: bool) -> Speaker:
    # `Member.roles` knows only the roles of servers that the bot has joined.
    roles = [*user._roles, user.guild.id] if isinstance(user, discord.Member) else []
    return Speaker(str(user.id), user.display_name, manages_server, frozenset(map(str, roles)))


def _permissions(channel: object, guild: discord.Guild) -> discord.Permissions:
    if isinstance(channel, discord.abc.GuildChannel) or (
        isinstance(channel, discord.Thread) and channel.parent
    ):
        return channel.permissions_for(guild.me)
    return guild.me.guild_permissions  # A channel not yet heard of.


def _place(
    client: discord.Client, channel: Channel, known_as: object, allowed: discord.Permissions
) -> Place:
    """Asking first matters: Discord bars an address that is refused too often."""
    in_thread = isinstance(known_as, discord.Thread)
    may_send = allowed.send_messages_in_threads if in_thread else allowed.send_messages
    may_post = allowed.view_channel and may_send
    messages = client.get_partial_messageable(int(channel.id))
    has_pins = not isinstance(known_as, discord.VoiceChannel | discord.StageChannel)
    may_pin = has_pins and allowed.pin_messages and allowed.read_message_history
    return Place(channel, messages, may_post, allowed.attach_files, may_pin)
