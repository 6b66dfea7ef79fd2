"""Which bins feed a weapon. One that has no bin at all on its sheet is not counted."""

from bot.combat.rules import ChannelRules
from bot.rulesets.mechwarrior.state import Bin, Unit
from bot.rulesets.mechwarrior.weapons import Weapon, weapon_by_id


def bins_for(
    rules: ChannelRules, unit: Unit, weapon: Weapon, *, cluster: bool | None = None
) -> list[Bin]:
    """The bins that feed a weapon, found by its name: files mix Clan and Inner Sphere rounds."""
    return [
        each
        for each in unit.bins
        if (fed := weapon_by_id(rules, each.weapon)) and fed.english == weapon.english
        if cluster in (None, each.cluster)
    ]


def shots_left(rules: ChannelRules, unit: Unit, weapon: Weapon, *, cluster: bool) -> int:
    return sum(each.shots.now for each in bins_for(rules, unit, weapon, cluster=cluster))


def spend(rules: ChannelRules, unit: Unit, weapon: Weapon, shots: int, *, cluster: bool) -> None:
    for each in bins_for(rules, unit, weapon, cluster=cluster):
        taken = min(shots, each.shots.now)
        each.shots.now -= taken
        shots -= taken
