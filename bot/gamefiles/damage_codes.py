"""The damage codes of the shipped `sr5.toml`: `8P AP-2`, `6S`, and in German `8K DK-2`, `6G`."""

import re

from bot.framework import CommandContext

_CODE = re.compile(
    r"(?<!\S)(?:(?:vs|gegen|against) )?(?:(?:dv|schaden|damage)[: ])?"
    r"(?P<amount>[0-9]+) ?(?P<kind>[pksg])(?:,? (?:ap|dk):? ?(?P<ap>-? ?[0-9]+))?(?!\S)",
    re.IGNORECASE,
)


def spell_out(ctx: CommandContext, command: str, text: str) -> str | None:
    """`text` with its code as the options of `/fight hit` or `/do`."""
    code = _CODE.search(text) if command in ("/fight hit", "/do") else None
    if not (code and (game := ctx.game_in_play()) and game.id == "sr5"):
        return None
    is_stun, pierce = code["kind"].lower() in "sg", (code["ap"] or "").replace(" ", "")
    if command == "/do":
        stun = "stun:on" if is_stun else "stun:off"
        meant = [f"dv:{code['amount']}", stun, pierce and f"ap:{pierce}"]
    else:
        kinds = ",".join(filter(None, ("stun" if is_stun else "", pierce and f"ap={pierce}")))
        meant = [code["amount"], kinds and f"kind:{kinds}"]
    before, after = text[: code.start()].strip(), text[code.end() :].strip()
    return " ".join(filter(None, (before, *meant, after)))
