"""A table at which people can hold the server's GM role, which the terminal does not know."""

from msgspec.structs import replace

from tests.playtest import Playtest

GM_ROLE = "masters"


class PlaytestWithRoles(Playtest):
    """It speaks English. `rolf` has the role that `/gm role masters` makes the GM role."""

    def __init__(self, path):
        super().__init__(path, "en")
        self.role_holders = {"rolf"}

    def request(self, *args, **where):
        request = super().request(*args, **where)
        roles = frozenset([GM_ROLE] if request.speaker.id in self.role_holders else [])
        return replace(request, speaker=replace(request.speaker, roles=roles))
