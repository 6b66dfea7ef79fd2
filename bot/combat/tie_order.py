"""The order among equal initiatives: a group stays together, and a place set by hand holds.

Both are laid over the game's order, so that no roll-off of the game can undo them.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from bot.combat.fight import AnyFight, AnyFighter, Slot, TiePlace
from bot.combat.game import AnyGame
from bot.combat.rules import ChannelRules


def arranged(game: AnyGame, rules: ChannelRules, fight: AnyFight, slots: list[Slot]) -> list[Slot]:
    """The slots, with tied fighters reordered by group and by hand. All others stay put."""
    if all(each.group is None and each.tie_place is None for each in fight.fighters):
        return slots
    ties: defaultdict[int, list[AnyFighter]] = defaultdict(list)
    for fighter in fighters_in(fight, slots):
        ties[game.turns.initiative(rules, fighter)].append(fighter)
    swaps = {
        Slot(old.id): Slot(new.id)
        for initiative, tied in ties.items()
        for old, new in zip(tied, _in_order(tied, initiative), strict=True)
    }
    return [swaps.get(slot, slot) for slot in slots]


def fighters_in(fight: AnyFight, slots: Iterable[Slot]) -> list[AnyFighter]:
    """The fighters, in the order of their ordinary turns among `slots`."""
    by_slot = {Slot(fighter.id): fighter for fighter in fight.fighters}
    return [by_slot[slot] for slot in slots if slot in by_slot]


def tied_with(
    game: AnyGame, rules: ChannelRules, fighter: AnyFighter, among: Iterable[AnyFighter]
) -> list[AnyFighter]:
    initiative = game.turns.initiative(rules, fighter)
    return [each for each in among if game.turns.initiative(rules, each) == initiative]


def move(
    tied: Sequence[AnyFighter],
    movers: Sequence[AnyFighter],
    other: AnyFighter,
    initiative: int,
    *,
    after: bool,
) -> None:
    """Put `movers` before or after `other`, by giving all of `tied` a place.

    A group moves and is passed as one, except by its own members.
    """
    groups = {each.group for each in movers} - {None, other.group}
    ids = {each.id for each in movers}
    moving = [each for each in tied if each.id in ids or each.group in groups]
    staying = [each for each in tied if each not in moving]
    passes_group = other.group is not None and all(each.group != other.group for each in movers)
    passed = [
        index
        for index, each in enumerate(staying)
        if each is other or (passes_group and each.group == other.group)
    ]
    gap = passed[-1] + 1 if after else passed[0]
    for place, fighter in enumerate([*staying[:gap], *moving, *staying[gap:]]):
        fighter.tie_place = TiePlace(initiative, place)


def _in_order(tied: Sequence[AnyFighter], initiative: int) -> list[AnyFighter]:
    places = {
        each.id: each.tie_place.place
        for each in tied
        if each.tie_place and each.tie_place.initiative == initiative
    }
    blocks = [
        sorted(block, key=lambda each: places.get(each.id, len(tied))) for block in _blocks(tied)
    ]
    placed = [block for block in blocks if block[0].id in places]
    by_hand = iter(sorted(placed, key=lambda block: places[block[0].id]))
    blocks = [next(by_hand) if block[0].id in places else block for block in blocks]
    return [fighter for block in blocks for fighter in block]


def _blocks(tied: Sequence[AnyFighter]) -> list[list[AnyFighter]]:
    """Each fighter alone, and each group where the game has put its first visible member."""
    groups: defaultdict[int | None, list[AnyFighter]] = defaultdict(list)
    for fighter in sorted(tied, key=lambda each: (each.hidden, each.id)):
        groups[fighter.group].append(fighter)
    return [
        [each] if each.group is None else groups[each.group]
        for each in tied
        if each.group is None or each is groups[each.group][0]
    ]
