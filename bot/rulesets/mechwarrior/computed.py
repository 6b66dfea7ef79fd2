"""The switch between target numbers that the GM is asked for and computed ones."""

from dataclasses import replace
from typing import TypeVar

from bot.arguments import SWITCH, Choice
from bot.combat.buttons import Button, repeat
from bot.combat.context import RuleContext
from bot.combat.rules import ChannelRules, Setting, Settings
from bot.rulesets.mechwarrior.kinds import TARGET_NUMBER
from bot.rulesets.mechwarrior.wording import say
from bot.wording import EVERYONE, Audience, Value

T = TypeVar("T")

TO_HIT = Setting(
    say,
    "mech.mindestwurf mech.to-hit",
    Choice({"gefragt asked": False, "berechnet computed": True}),
    False,
)
BASE_TN = Setting(say, "mech.grundwert mech.base-tn", TARGET_NUMBER, 10, assumed=True)
WOUNDS_COUNT = Setting(say, "mech.wundabzug mech.wound-penalty", SWITCH, True, assumed=True)

#: Assumed for a luck, knockout or piloting check that has none.
CHECK_TN = 10
SWITCH_ON = Button(say("computed.switch_on"), repeat(f"gm set {TO_HIT.key} computed"))


def is_computed(rules: ChannelRules) -> bool:
    return rules.peek(TO_HIT)


def or_assumed(rules: ChannelRules, setting: Setting[T], value: T) -> T:
    """The setting. Under `computed`, `value` is assumed where the GM has set nothing."""
    if is_computed(rules):
        return rules.get(replace(setting, default=value, assumed=True))
    return rules.get(setting)


def check_tn(rules: ChannelRules, setting: Setting[int | None], *given: int | None) -> int | None:
    """The target number of a check: the first that is given, else the setting's."""
    known = [each for each in given if each is not None]
    return known[0] if known else or_assumed(rules, setting, CHECK_TN)


def as_if_computed(rules: ChannelRules) -> ChannelRules:
    """For estimates. What these rules assume is reported nowhere."""
    layers = (Settings(values={TO_HIT.key: "computed"}), *rules.layers)
    return replace(rules, layers=layers, on_assumed=None)


def object_to(ctx: RuleContext, reason: Value, audience: Audience = EVERYONE) -> None:
    """Forbid what breaks a limit of the computed battle. Under `asked` it draws a warning."""
    objection = ctx.forbid if is_computed(ctx.rules) else ctx.report.warn
    objection(reason, audience=audience)
