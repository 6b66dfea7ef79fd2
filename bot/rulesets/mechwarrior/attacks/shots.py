"""Preparing a salvo: from what was typed to frozen shots, without a die being rolled."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bot.calls import Call
from bot.rulesets.mechwarrior import checks
from bot.rulesets.mechwarrior.attacks import ammunition, conditions, loadout, mishaps, ranges
from bot.rulesets.mechwarrior.attacks.aiming import Aim, take_aim
from bot.rulesets.mechwarrior.attacks.conditions import SUSTAINED_FIRE, TWO_TARGETS, Fire
from bot.rulesets.mechwarrior.attacks.overload import OVERLOAD, Overload, overload_of
from bot.rulesets.mechwarrior.battle import Combatant, about, require
from bot.rulesets.mechwarrior.book import say
from bot.rulesets.mechwarrior.figures import figure, modifier
from bot.rulesets.mechwarrior.harm.criticals import GAUSS_SWITCH
from bot.rulesets.mechwarrior.questions import Manner, Risk, Stake, Strike
from bot.rulesets.mechwarrior.state import Mount
from bot.rulesets.mechwarrior.units import anatomy
from bot.rulesets.mechwarrior.weapons import MISSILES, Family, Weapon
from bot.table.report import Modifier
from bot.table.rules import Rule
from bot.wording import Refusal, Value


@dataclass(frozen=True, slots=True)
class Shot:
    weapon: Weapon
    mount: Mount | None
    #: Two where it is split between targets.
    aims: tuple[Aim, ...]
    damage: int
    heat: int
    #: Of ammunition.
    rounds: int
    cluster_rounds: bool
    sustained: int
    overload: Overload | None
    is_bypassed: bool
    luck_checks: tuple[tuple[checks.Check, Risk], ...]


class Gunner:
    """Prepares the shots of one command, each from a mount and rounds that no other has taken."""

    def __init__(
        self, call: Call, args: Fire, actor: Combatant, targets: Sequence[Combatant]
    ) -> None:
        self.call, self.args, self.rules = call, args, call.rules
        self.actor, self.unit = actor, actor.stats.unit
        self.round = loadout.round_of(call, actor)
        self.is_split = args.split or args.second_tn is not None or len(args.targets) > 1
        if max(len(targets), len(args.targets)) > 2:
            raise Refusal(say("fire.two_targets_at_most"))
        self.targets = [*targets, None, None][: 1 + self.is_split]
        self.distances = [conditions.distance_to(call, args, actor, t) for t in self.targets]
        self._taken: list[Mount] = []
        self._reserved: Counter[tuple[str, bool]] = Counter()

    def prepare(self) -> list[Shot]:
        args = self.args
        if loadout.means_everything(self.unit, args.weapons):
            chosen = self._everything()
        else:
            clan = args.clan if args.typed("clan") else None
            weapons = loadout.named_weapons(self.rules, self.unit, args.weapons, clan=clan)
            chosen = [(weapon, self._mount_for(weapon)) for weapon in weapons]
        conditions.require_fitting(self.rules, args, [w for w, _ in chosen], split=self.is_split)
        return [self._shot(weapon, mount) for weapon, mount in chosen]

    def ready(self) -> list[tuple[Weapon, Mount]]:
        """All that can fire now without anything being forced or bypassed."""
        return [
            (weapon, mount)
            for weapon, mount in loadout.mounted(self.rules, self.unit)
            if mount.rear == self.args.rearward and self.args.origin in (None, mount.location)
            if not self._hindrance(weapon, mount) and self._reaches(weapon)
            if self._has_rounds(weapon) and (self.round is None or mount.fired_in != self.round)
        ]

    def _everything(self) -> list[tuple[Weapon, Mount | None]]:
        if not (ready := self.ready()):
            raise Refusal(say("fire.nothing_ready"))
        return list(ready)

    def _forbid(self, reason: Value, *rules: Rule) -> None:
        self.call.forbid(about(self.actor, reason), *rules, audience=self.actor.audience)

    def _mount_for(self, weapon: Weapon) -> Mount | None:
        mounts = loadout.mounts_of(self.unit, weapon, self.args.origin)
        free = [m for m in mounts if m not in self._taken and (m.rear or not self.args.rearward)]
        if not free:
            reason = say("fire.no_more" if mounts else "fire.not_mounted", weapon=weapon)
            if self.unit.mounts and self.actor.id:
                self._forbid(reason)
            elif self.unit.mounts or self.args.origin or self.args.rearward:
                self.call.report.warn(about(self.actor, reason))
            return None
        mount = min(free, key=lambda each: self._reluctance(weapon, each))
        self._taken.append(mount)
        if hindrance := self._hindrance(weapon, mount):
            self._forbid(say(f"fire.{hindrance[0]}", weapon=weapon), *hindrance[1])
        elif self.round and mount.fired_in == self.round:
            self.call.report.warn(say("fire.again", weapon=weapon), audience=self.actor.audience)
        return mount

    def _reluctance(self, weapon: Weapon, mount: Mount) -> tuple[bool, ...]:
        """Among identical weapons the first ready one fires, or one that is set as asked."""
        has_fired = self.round is not None and mount.fired_in == self.round
        is_set = mount.overloaded and self.args.overload
        return mount.rear, bool(self._hindrance(weapon, mount)), has_fired, not is_set

    def _hindrance(self, weapon: Weapon, mount: Mount) -> tuple[str, tuple[Rule, ...]] | None:
        if not anatomy.works(self.unit, mount):
            return "destroyed", ()
        if mount.jammed:
            return "jammed", ()
        if mount.switched_off and weapon.family is Family.GAUSS and self.rules.on(GAUSS_SWITCH):
            return "off", (GAUSS_SWITCH,)
        if mount.location in self.actor.stats.now.round.limbs_used:
            return "limb_used", (conditions.BUSY_LIMBS,)
        sustains = weapon.family in conditions.SUSTAINED and self.rules.on(SUSTAINED_FIRE)
        waits = loadout.rounds_to_wait(weapon, mount, self.round) and mount.fired_in != self.round
        return (
            ("delayed", (mishaps.BYPASS,)) if waits and not (sustains or self.args.bypass) else None
        )

    def _reaches(self, weapon: Weapon) -> bool:
        known = (each for each in self.distances if each)
        return all(each.hexes <= ranges.longest(self.rules, weapon) for each in known)

    def _rate(self, weapon: Weapon) -> int:
        is_rapid = weapon.family in conditions.RAPID
        if is_rapid and (self.args.rate or 1) > max(1, weapon.cluster):
            raise Refusal(say("fire.rate", weapon=weapon, most=weapon.cluster))
        return (self.args.rate or 1) if is_rapid else 1

    def _uses_clusters(self, weapon: Weapon) -> bool:
        """Slugs unless typed otherwise, or unless only cluster rounds are left."""
        if weapon.family is not Family.LBX or self.args.typed("cluster"):
            return weapon.family is Family.LBX and self.args.cluster
        return not self._left(weapon, cluster=False) and self._left(weapon, cluster=True) > 0

    def _left(self, weapon: Weapon, *, cluster: bool) -> int:
        left = ammunition.shots_left(self.rules, self.unit, weapon, cluster=cluster)
        return left - self._reserved[weapon.english, cluster]

    def _has_rounds(self, weapon: Weapon) -> bool:
        is_counted = bool(ammunition.bins_for(self.rules, self.unit, weapon))
        left = self._left(weapon, cluster=self._uses_clusters(weapon))
        return not is_counted or left >= self._rate(weapon)

    def _sustained(self, weapon: Weapon, mount: Mount | None) -> int:
        if weapon.family not in conditions.SUSTAINED or not self.rules.on(SUSTAINED_FIRE):
            return 0
        if self.args.sustained is not None or mount is None or self.round is None:
            return self.args.sustained or 0
        if mount.fired_in == self.round:
            return mount.sustained
        return mount.sustained + 1 if mount.fired_in == self.round - 1 else 0

    def _shot(self, weapon: Weapon, mount: Mount | None) -> Shot:
        args, rules = self.args, self.rules
        if not self._reaches(weapon):
            self._forbid(say("fire.too_far", weapon=weapon, most=ranges.longest(rules, weapon)))
        if not self._has_rounds(weapon):
            self._forbid(say("fire.no_ammunition", weapon=weapon))
        rate, clusters = self._rate(weapon), self._uses_clusters(weapon)
        self._reserved[weapon.english, clusters] += rate
        is_set = mount is not None and mount.overloaded and rules.on(OVERLOAD)
        overloaded = args.overload if args.typed("overload") else is_set
        sustained = self._sustained(weapon, mount)
        aims = tuple(
            self._aim(weapon, mount, index, sustained, clusters)
            for index in range(len(self.targets))
        )
        damage = ranges.damage_at(rules, weapon, self.distances[0])
        return Shot(
            weapon,
            mount,
            aims,
            damage,
            weapon.heat * rate * (2 if args.bypass else 1),
            rate,
            clusters,
            sustained,
            overload_of(rules, weapon) if overloaded and weapon.overload_dice else None,
            args.bypass,
            tuple(self._luck_checks(weapon, mount, damage)),
        )

    def _is_uninhibited(self, weapon: Weapon, mount: Mount | None) -> bool:
        is_set = mount is not None and mount.switched_off and self.rules.on(mishaps.INHIBITOR)
        is_off = self.args.uninhibited if self.args.typed("uninhibited") else is_set
        return is_off and conditions.has_inhibitor(weapon)

    def _strike(self, weapon: Weapon, mount: Mount | None, index: int, clusters: bool) -> Strike:
        damage, rate = (
            ranges.damage_at(self.rules, weapon, self.distances[index]),
            self._rate(weapon),
        )
        strike = Strike(Manner.WEAPON, damage, weapon.id)
        if weapon.family is Family.STREAK:
            strike.damage, strike.group = damage * weapon.cluster, weapon.group
        elif weapon.family in MISSILES or clusters or rate > 1:
            strike.cluster, strike.group = rate if rate > 1 else weapon.cluster, weapon.group
            strike.damage = 1 if clusters else damage
        elif self.is_split:
            strike.damage //= 2
        is_guided = self.args.artemis if self.args.typed("artemis") else mount and mount.artemis
        if is_guided and weapon.family in conditions.GUIDED:
            strike.cluster_bonus = figure(self.rules, "artemis")
        return strike

    def _aim(
        self, weapon: Weapon, mount: Mount | None, index: int, sustained: int, clusters: bool
    ) -> Aim:
        call, args, rules = self.call, self.args, self.rules
        name = "sustained_ultra" if weapon.family is Family.ULTRA else "sustained_ac"
        rapid = modifier(rules, name, SUSTAINED_FIRE, sustained)
        target, has_minimum = self.targets[index], not self._is_uninhibited(weapon, mount)
        changes = [
            *ranges.modifiers_at(rules, weapon, self.distances[index], has_minimum=has_minimum),
            *conditions.of_weapon(rules, weapon, clusters=clusters),
            *conditions.of_shooter(call, args, self.actor, mount, target),
            rapid,
            modifier(rules, "two_targets", TWO_TARGETS, self.is_split),
        ]
        strike = self._strike(weapon, mount, index, clusters)
        aim = take_aim(call, args, self.actor, target, strike, "gunnery", changes)
        tn = checks.first_given(args.second_tn if index else None, aim.check.tn)
        return replace(aim, check=replace(aim.check, tn=tn, fumble_at=checks.FUMBLE + rapid.amount))

    def _luck_checks(
        self, weapon: Weapon, mount: Mount | None, damage: int
    ) -> Iterator[tuple[checks.Check, Risk]]:
        args, rules, item = self.args, self.rules, mount.item if mount else None
        if args.bypass:
            require(rules, mishaps.BYPASS)
            earlier = checks.first_given(args.bypassed, mount.bypasses if mount else None) or 0
            easy = modifier(rules, "bypass_luck", mishaps.BYPASS)
            worn = Modifier(earlier, say("modifier.bypassed"), mishaps.BYPASS)
            yield self._luck(easy, worn), Risk(Stake.WEAPON, item=item, weapon=weapon.id)
            can_explode = weapon.shots_per_ton and weapon.family is not Family.GAUSS
            if can_explode and rules.on(mishaps.BYPASS_AMMUNITION):
                self.call.report.cite(mishaps.BYPASS_AMMUNITION)
                yield self._luck(), Risk(Stake.AMMUNITION, args.left or 0, item, weapon.id)
        if self._is_uninhibited(weapon, mount):
            nearness = conditions.dispersion(rules, self.distances[0])
            self.call.report.cite(mishaps.INHIBITOR)
            yield self._luck(nearness), Risk(Stake.DISPERSION, damage, item, weapon.id)

    def _luck(self, *changes: Modifier) -> checks.Check:
        person, args = self.actor.stats.person, self.args
        tn = checks.first_given(args.luck_tn, person.luck_tn, self.rules.get(mishaps.LUCK_TN))
        effects = [Modifier(amount, name) for name, amount in self.actor.modifiers("luck")]
        bonus = person.luck_bonus if args.luck_bonus is None else args.luck_bonus
        roll_on, audience = not args.stop, self.actor.audience
        return checks.Check(bonus, tn, (*changes, *effects), roll_on, audience=audience)
