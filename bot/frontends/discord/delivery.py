"""Which view of a response goes to whom."""

from collections.abc import Awaitable, Callable, Sequence

from msgspec.structs import replace

from bot.engine import Message, Response
from bot.frontends.discord import forms
from bot.frontends.discord.cards import Card
from bot.frontends.discord.routes import Route


async def deliver(
    response: Response, route: Route, before_prompt: Callable[[], Awaitable[None]]
) -> None:
    """`before_prompt` posts whatever else is due, so that the turn's buttons come last."""
    if response.form and await forms.show(response.form, route):
        return
    public, prompt = response.public, None
    shared = {button.token for button in public.buttons} if public else ()
    if public and response.prompt is not None:
        prompt = Message(
            response.prompt, response.prompt, [b for b in public.buttons if b.in_prompt]
        )
        public = replace(public, buttons=[b for b in public.buttons if not b.in_prompt])
    if not prompt:
        await before_prompt()
    await _deliver_story(response, route, public, pings=() if prompt else response.pings)
    if prompt:
        await before_prompt()
        await route.announce(Card(prompt, response.language, pings=response.pings))
    has_own_buttons = any(button.token not in shared for button in response.own.buttons)
    if has_own_buttons and public and not response.private:
        await route.tell(_own_card(response, route))


def _own_card(response: Response, route: Route) -> Card:
    return Card(response.own, response.language, response.tone, largest_file=route.largest_file)


async def _deliver_story(
    response: Response, route: Route, public: Message | None, pings: Sequence[str]
) -> None:
    own = _own_card(response, route)
    if response.replaces_pressed:
        await route.replace_privately(own)
        return
    is_amended = response.amends and public and public.brief and not response.private
    if not is_amended:
        await route.retire(() if response.amends else response.spent)
    if response.private or public is None:
        shared = {button.token for button in response.public.buttons} if response.public else ()
        only_own = [button for button in response.own.buttons if button.token not in shared]
        await route.tell(replace(own, message=replace(response.own, buttons=only_own)))
        if public and public.brief:
            # Neutral: a mark would tell how a secret roll went.
            await route.announce(Card(public, response.language, pings=pings))
    elif public.brief:
        card = replace(own, message=public, pings=pings)
        await (route.amend if response.amends else route.post)(card)
    else:
        await route.hold()  # There is nothing to answer with.
