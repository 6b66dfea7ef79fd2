"""All that a rule is given beside the state."""

from msgspec import Struct

from bot.combat.fight import AnyFighter
from bot.combat.report import Report
from bot.combat.rules import ChannelRules, Rule
from bot.combat.wording import say
from bot.dice import Dice
from bot.wording import EVERYONE, Audience, Joined, Refusal, Value, commas


class RuleContext(Struct, frozen=True, kw_only=True):
    """What a rule rolls with, looks up and writes to."""

    dice: Dice
    rules: ChannelRules
    report: Report
    #: The GM has typed `erzwingen`.
    forced: bool = False

    def dice_of(self, fighter: AnyFighter | None) -> Dice:
        """The dice for a fighter's own roll, which are as secret as its numbers."""
        if fighter is None:
            return self.dice
        return self.dice.seen_by(fighter.stats_visible_to, known_to=fighter.visible_to)

    def forbid(self, reason: Value, *rules: Rule, audience: Audience = EVERYONE) -> None:
        """Refuse what the rules make impossible, unless the GM forces it."""
        if not self.forced:
            cited = say("cited", line=reason, rules=commas(rules)) if rules else reason
            raise Refusal(Joined((cited, say("can_be_forced"))))
        self.report.warn(say("forced", reason=reason), *rules, audience=audience)
