"""Which view of a response goes to whom."""

from dataclasses import replace

from bot.engine import Response
from bot.frontends.discord.cards import Card
from bot.frontends.discord.routes import Route


async def deliver(response: Response, route: Route) -> None:
    own = Card(response.own, response.language, response.tone, largest_file=route.largest_file)
    shared = {control.token for control in response.public.buttons} if response.public else ()
    only_own = [control for control in response.own.buttons if control.token not in shared]
    if response.spent and not response.amends:
        await route.retire(response.spent)
    if response.private or response.public is None:
        await route.tell(replace(own, message=replace(response.own, buttons=only_own)))
        if response.public:
            # Neutral: the colour would tell how a secret roll went.
            await route.announce(Card(response.public, response.language, pings=response.pings))
        return
    public = replace(own, message=response.public, pings=response.pings)
    await (route.amend if response.amends else route.post)(public)
    if only_own:
        await route.tell(own)
