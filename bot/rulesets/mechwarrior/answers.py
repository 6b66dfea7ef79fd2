"""The buttons for each question that a fight can wait for."""

from collections.abc import Iterator

from bot.arguments import flag, option, positional
from bot.combat.buttons import Button, action
from bot.combat.fight import Question
from bot.combat.parts import FightView
from bot.combat.rules import ChannelRules
from bot.rulesets.mechwarrior import computed
from bot.rulesets.mechwarrior.arguments import VERDICT_MARGINS, CheckArgs, PilotingArgs, SettleArgs
from bot.rulesets.mechwarrior.checks import USUAL_TARGET_NUMBERS
from bot.rulesets.mechwarrior.damage.people import DAMAGE
from bot.rulesets.mechwarrior.kinds import TARGET_NUMBER
from bot.rulesets.mechwarrior.questions import (
    Brawl,
    DueHazard,
    DuePiloting,
    MechQuestion,
    OpenAttack,
    OpenCheck,
    OpenTerrainMove,
    Stake,
)
from bot.rulesets.mechwarrior.rules import GLANCING_BLOW
from bot.rulesets.mechwarrior.wording import say


class DefenceArgs(CheckArgs):
    damage = positional("schaden damage", DAMAGE, help="damage_dice")
    counter = flag("gegenhalten counter")
    their_tn = option("gegen-mw their-tn", TARGET_NUMBER)


def answers(view: FightView, question: Question[MechQuestion]) -> Iterator[Button]:
    rules, fight, asked = view.rules, view.fight, view.fight.fighter(question.fighter)
    match question.detail:
        case DuePiloting() | DueHazard():
            yield Button(say("stake.fall"), action(PilotingArgs, actor=asked), style="main")
        case Brawl():
            yield Button(say("brawl.defend"), action(DefenceArgs, actor=asked), style="main")
            yield Button(say("brawl.counter"), action(DefenceArgs, counter=True, actor=asked))
        case open_roll:
            yield from _for_open_roll(rules, open_roll)
            if question.id == fight.scene.first_open_roll and not computed.is_computed(rules):
                yield computed.SWITCH_ON


def _for_open_roll(
    rules: ChannelRules, roll: OpenAttack | OpenCheck | OpenTerrainMove
) -> Iterator[Button]:
    """The assumed target number, a verdict where one is enough, or any other number."""
    verdicts = ["success", "failure"]
    label = say("settle.assumed", tn=computed.CHECK_TN)
    if isinstance(roll, OpenAttack):
        glancing = ["glancing"] if rules.on(GLANCING_BLOW) else []
        verdicts = ["hit", *glancing, "miss"] if len(roll.attempts) == 1 else []
        is_known = all(each.computed_tn is not None for each in roll.attempts)
        label = say("settle.compute") if is_known else label
    elif isinstance(roll, OpenCheck) and roll.risk.stake is Stake.INJURY:
        verdicts = []  # There the margin matters.
    yield Button(label, action(SettleArgs, computed=True), style="main")
    for verdict in verdicts:
        yield Button(
            say(f"outcome.{verdict}"), action(SettleArgs, verdict=VERDICT_MARGINS[verdict])
        )
    numbers = tuple((tn, action(SettleArgs, usual_tn=tn)) for tn in USUAL_TARGET_NUMBERS)
    yield Button(say("settle.number"), choices=numbers)
