"""Gear as it is typed: `waffe:Säbel at:14`. Values go to the item that is in hand just then."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, Generic

from bot.arguments import NAME, SWITCH, Kind, Number, Several, Word, find, fold, not_found, pick
from bot.combat.context import RuleContext
from bot.combat.fields import Field, stat
from bot.combat.rules import ChannelRules, Table
from bot.rulesets.dsa.kinds import DAMAGE, REACH, SIGNED, VALUE
from bot.rulesets.dsa.sheet import gear
from bot.rulesets.dsa.sheet.gear import Held
from bot.rulesets.dsa.state import MOST_ITEMS, Armour, Missile, Shield, Stats, Weapon
from bot.rulesets.dsa.wording import say
from bot.wording import EVERYONE, Audience, Refusal, Value

#: In an item's `typed` from the moment it is named until the table has been asked.
NEW_NAME = "name"
#: In the second weapon's `typed` while the values that follow its name are read.
JUST_NAMED = "second"
_NOTHING = ("keine", "keiner", "keins", "none", "nichts")


@dataclass(frozen=True)
class Exactly(Kind[tuple[int, ...]]):
    """So many numbers, such as a WM of `0/-1`."""

    count: int
    each: Number

    def read(self, word: Word) -> tuple[int, ...]:
        if word.text.count("/") != self.count - 1:
            raise self.misfit(word)
        return Several(self.each, "/").read(word)

    def expected(self) -> Value:
        return say("kind.exactly", count=self.count, each=self.each.expected())


@dataclass(frozen=True)
class Hand(Generic[Held]):
    """A place in the loadout, with the items and the table that can fill it."""

    place: str
    items: Callable[[Stats], list[Held]]
    blank: Callable[[str], Held]
    table: Table[Any]

    def item(self, stats: Stats) -> Held | None:
        return gear.carried(self.items(stats), getattr(stats.held, self.place))

    def take(self, stats: Stats, name: str) -> None:
        if self.table is gear.WEAPONS:
            _end_naming(stats)
        if fold(name) in _NOTHING:
            setattr(stats.held, self.place, None)
            return
        matches = find(name, ((each.name, each) for each in self.items(stats)))
        if len(matches) == 1 and not self._is_in_other_hand(stats, matches[0][0]):
            item = matches[0][1]
        elif (present := self.item(stats)) and not present.name:
            item, present.name = present, name
            item.typed.append(NEW_NAME)
        else:
            item = self._add(stats, name if not matches else f"{name} 2")
            item.typed.append(NEW_NAME)
        setattr(stats.held, self.place, item.name)
        if self.place == "second":
            item.typed.append(JUST_NAMED)

    def _named_last(self, stats: Stats) -> "Hand[Any]":
        """The hand that a weapon's value is meant for."""
        second = SECOND.item(stats) if self is WEAPON else None
        return SECOND if second and JUST_NAMED in second.typed else self

    def _is_in_other_hand(self, stats: Stats, name: str) -> bool:
        return self.place == "second" and stats.held.weapon == name

    def _add(self, stats: Stats, name: str) -> Held:
        items = self.items(stats)
        if known := gear.carried(items, name):
            return known
        if len(items) >= MOST_ITEMS:
            raise Refusal(say("sheet.too_many", most=MOST_ITEMS))
        items.append(self.blank(name))
        return items[-1]

    def choice(self, names: str) -> Field[Stats, str]:
        return Field(names, NAME, lambda stats: getattr(stats.held, self.place), self.take)

    def value(self, names: str, kind: Kind[Any], attribute: str) -> Field[Stats, Any]:
        def store(stats: Stats, value: object) -> None:
            hand = self._named_last(stats)
            item = hand.item(stats) or hand._add(stats, "")
            setattr(stats.held, hand.place, item.name)
            setattr(item, attribute, value)
            item.typed = list(dict.fromkeys((*item.typed, attribute)))

        def load(stats: Stats) -> Any:
            return getattr(self._named_last(stats).item(stats), attribute, None)

        return Field(names, kind, load, store)

    def look_up(self, rules: ChannelRules, stats: Stats) -> None:
        """Give newly named items their standard values, but for those that were typed."""
        items = self.items(stats)
        for item in [each for each in items if NEW_NAME in each.typed]:
            item.typed = [each for each in item.typed if each != NEW_NAME]
            if (found := self._standard(rules, stats, item)) is None:
                continue
            items[:] = [each for each in items if each is not item]
            if (kept := gear.carried(items, found.name)) is None:
                items.append(kept := found)
            keep_typed(item, kept)
            for hand in (each for each in HANDS if each.table is self.table):
                if getattr(stats.held, hand.place) == item.name:
                    setattr(stats.held, hand.place, kept.name)

    def _standard(self, rules: ChannelRules, stats: Stats, item: Held) -> Held | None:
        """An item with its own TP or WM may have a name that no table knows."""
        rows, name = rules.rows(self.table), item.name.removesuffix(" 2")
        row = gear.standard(rows, name)
        is_own = {"tp", "wm"} & set(item.typed) or (
            isinstance(item, Shield) and item.pa is not None and not find(name, gear.by_name(rows))
        )
        if row is None and not is_own:
            if isinstance(item, Weapon) and gear.standard(rules.rows(gear.MISSILES), name):
                raise Refusal(say("sheet.is_missile", name=name))
            try:
                row = pick(Word(name), gear.by_name(rows), say("what.gear"))
            except Refusal as refusal:
                raise Refusal(say("sheet.own_gear", reason=refusal.reason)) from None
        if row is None:
            return None
        found: Held = row.item(stats)
        found.name += item.name.removeprefix(name)
        return found


def keep_typed(earlier: Held, later: Held) -> None:
    for attribute in earlier.typed:
        if hasattr(later, attribute):
            setattr(later, attribute, getattr(earlier, attribute))
    later.typed = list(dict.fromkeys((*later.typed, *earlier.typed)))


def keep_wear(used: Held, kept: Held) -> None:
    kept.bf, kept.broken = kept.bf if used.bf is None else used.bf, used.broken
    if isinstance(used, Missile) and isinstance(kept, Missile):
        kept.ammunition = used.ammunition


WEAPON = Hand("weapon", lambda stats: stats.weapons, Weapon, gear.WEAPONS)
SECOND = Hand("second", lambda stats: stats.weapons, Weapon, gear.WEAPONS)
MISSILE = Hand("missile", lambda stats: stats.missiles, Missile, gear.MISSILES)
SHIELD = Hand("shield", lambda stats: stats.shields, Shield, gear.SHIELDS)
HANDS: Sequence[Hand[Any]] = (WEAPON, SECOND, MISSILE, SHIELD)


def _end_naming(stats: Stats) -> None:
    for weapon in stats.weapons:
        weapon.typed = [each for each in weapon.typed if each != JUST_NAMED]


def warn_if_short_of_hands(ctx: RuleContext, stats: Stats, audience: Audience = EVERYONE) -> None:
    other, weapon = gear.held_shield(stats) or gear.second_weapon(stats), gear.main_weapon(stats)
    if other and gear.is_two_handed(ctx.rules, weapon):
        ctx.report.warn(say("warn.two_handed", weapon=weapon.name), audience=audience)


def look_up(rules: ChannelRules, stats: Stats) -> None:
    _end_naming(stats)
    for hand in HANDS:
        hand.look_up(rules, stats)
    worn = [piece for piece in stats.held.armour if piece.rs or piece.be]
    for named in (piece for piece in stats.held.armour if not (piece.rs or piece.be)):
        rows = gear.by_name(rules.rows(gear.ARMOUR))
        piece = pick(Word(named.name), rows, say("what.gear")).piece()
        piece.familiar = True
        if all(each.name != piece.name for each in worn):
            worn.append(piece)
    stats.held.armour = worn


def wear_set(stats: Stats, number: int) -> None:
    if number > len(stats.sets):
        raise Refusal(say("sheet.no_set", count=len(stats.sets)))
    stats.held = deepcopy(stats.sets[number - 1])


def _worn_set(stats: Stats) -> int | None:
    return next((n for n, each in enumerate(stats.sets, 1) if each == stats.held), None)


def _wear(stats: Stats, name: str) -> None:
    stats.held.armour = [] if fold(name) in _NOTHING else [*stats.held.armour, Armour(name)]
    if len(stats.held.armour) > MOST_ITEMS:
        raise Refusal(say("sheet.too_many", most=MOST_ITEMS))


def _discard(stats: Stats, name: str) -> None:
    lists: list[list[Any]] = [stats.weapons, stats.missiles, stats.shields, stats.held.armour]
    names = [item.name for items in lists for item in items]
    if len(matches := {each for each, _ in find(name, ((each, each) for each in names))}) != 1:
        raise not_found(Word(name), names, say("what.gear"))
    for items in lists:
        items[:] = [item for item in items if item.name not in matches]


_WM = Exactly(2, SIGNED)
FIELDS: list[Field[Stats, Any]] = [
    WEAPON.choice("waffe weapon"),
    WEAPON.value("at", VALUE, "at"),
    WEAPON.value("pa", VALUE, "pa"),
    WEAPON.value("tp", DAMAGE, "tp"),
    WEAPON.value("wdk reach dk", REACH, "reach"),
    WEAPON.value("bf", SIGNED, "bf"),
    WEAPON.value("wm", _WM, "wm"),
    WEAPON.value("iniwm", SIGNED, "ini"),
    WEAPON.value("tpkk", Exactly(2, Number(1, 30)), "strength"),
    WEAPON.value("waffentalent weapontalent", NAME, "talent"),
    WEAPON.value("tpa stun", SWITCH, "stuns"),
    WEAPON.value("unzerstörbar unbreakable", SWITCH, "unbreakable"),
    WEAPON.value("zerbrochen broken", SWITCH, "broken"),
    SECOND.choice("zweitwaffe secondweapon"),
    MISSILE.choice("fernwaffe missile"),
    MISSILE.value("fk", VALUE, "at"),
    MISSILE.value("fktp", DAMAGE, "tp"),
    MISSILE.value("fkbf", SIGNED, "bf"),
    MISSILE.value("fktalent", NAME, "talent"),
    MISSILE.value("fkzerbrochen fkbroken", SWITCH, "broken"),
    MISSILE.value("reichweiten ranges", Exactly(5, Number(0, 999)), "ranges"),
    MISSILE.value("tp-reichweiten tp-ranges", Exactly(5, SIGNED), "tp_by_range"),
    MISSILE.value("munition ammo pfeile bolzen", Number(0, 999), "ammunition"),
    MISSILE.value("ladezeit loading", VALUE, "loading"),
    SHIELD.choice("schild shield"),
    SHIELD.value("schildpa shieldpa", VALUE, "pa"),
    SHIELD.value("schildwm shieldwm", _WM, "wm"),
    SHIELD.value("schildbf shieldbf", SIGNED, "bf"),
    SHIELD.value("schildini shieldini", SIGNED, "ini"),
    SHIELD.value("schild-zerbrochen shield-broken", SWITCH, "broken"),
    SHIELD.value("schild-unzerstörbar shield-unbreakable", SWITCH, "unbreakable"),
    SHIELD.value("parierwaffe parrying-weapon", SWITCH, "is_parrying_weapon"),
    stat("geschultert slung", SWITCH, "held.shield_on_back"),
    Field("rüstung armour", NAME, lambda stats: [each.name for each in stats.held.armour], _wear),
    Field("set", Number(1, MOST_ITEMS), _worn_set, wear_set),
    Field("ablegen discard", NAME, lambda stats: None, _discard),
]
