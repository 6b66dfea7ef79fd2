"""What a fighter would sensibly do on its turn. Nothing here acts or reports."""

from bot.combat.buttons import Action, action
from bot.combat.rules import ChannelRules
from bot.rulesets.dsa.arguments import AttackArgs, ShotArgs
from bot.rulesets.dsa.body import health
from bot.rulesets.dsa.melee import distance
from bot.rulesets.dsa.rounds import budget, phases
from bot.rulesets.dsa.sheet import gear
from bot.rulesets.dsa.state import DsaFight, DsaFighter


def shoots(actor: DsaFighter) -> bool:
    stats = actor.stats
    return gear.held_missile(stats) is not None and (stats.transient.shoots or not stats.weapons)


def usual_attack(actor: DsaFighter, target: DsaFighter) -> Action:
    return action(ShotArgs if shoots(actor) else AttackArgs, actor=actor, targets=target)


def likely_target(fight: DsaFight, actor: DsaFighter) -> DsaFighter | None:
    """The last one; else the nearest, one who has attacked, or the one with the fewest foes."""

    def rank(enemy: DsaFighter) -> tuple[bool, int, bool, int]:
        cells = distance.cells_between(fight, actor, enemy) or 0
        is_attacker = enemy.stats.transient.engaged == actor.id
        foes = len(distance.besiegers(fight, enemy))
        is_last = enemy.id == actor.last_target and cells <= distance.longest(actor.stats)
        return not is_last, cells, not is_attacker, foes

    return min(distance.active_enemies(fight, actor), key=rank, default=None)


def has_attack(rules: ChannelRules, fight: DsaFight, actor: DsaFighter) -> bool:
    part, transient = fight.turn.part if fight.turn else "", actor.stats.transient
    if not health.is_fit(actor) or transient.task:
        return False
    if part == phases.EXTRA:
        return budget.has_extra(actor.stats, with_shield=False)
    return budget.has_action(rules, actor, "at") and bool(part or not transient.spent.attacks)
