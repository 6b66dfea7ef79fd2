"""The buttons for what a fight is waiting for. Exactly one of them is the main one."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any

from msgspec.structs import replace

from bot.combat import decisions, walking
from bot.combat.buttons import MOST_CHOICES, Button, Entry, action
from bot.combat.checks import about
from bot.combat.fight import AnyFight, AnyFighter, Question
from bot.combat.game import AnyGame
from bot.combat.parts import FightView, Step
from bot.combat.turn_arguments import (
    Automate,
    Continue,
    EndFight,
    NextTurn,
    ShowOptions,
    UsualAttack,
)
from bot.combat.wording import say
from bot.wording import EVERYONE, GM_ONLY

#: How many questions can be answered at once, and how many fighters of a phase get a button.
MOST_QUESTIONS_AT_ONCE = 3
MOST_FIGHTERS_AT_ONCE = 8


def waiting_buttons(
    game: AnyGame, view: FightView, *, flows: bool, in_full: bool = True
) -> list[Button]:
    """The main button and, `in_full`, the others. `flows` is whether a press moves on by itself."""
    fight = view.fight
    if questions := list(islice(decisions.open_questions(fight), MOST_QUESTIONS_AT_ONCE)):
        offered = _for_questions(game, view, questions)
    elif not fight.round:
        offered = iter([Button(say("turn.begin"), action(NextTurn), user=fight.gm)])
    elif fight.active and fight.active.hidden:
        offered = _for_the_hidden(fight, flows=flows)
    elif decisions.is_decided(view):
        offered = _for_the_end(game, view)
    else:
        offered = _for_turn(game, view, flows=flows)
    main, *others = map(_stale_with_turn, offered if in_full else islice(offered, 1))
    plain = (replace(each, style="plain") if each.style == "main" else each for each in others)
    return [replace(main, style="main", is_main=True), *plain]


def hidden_answers(game: AnyGame, view: FightView, after_id: int) -> list[Button]:
    """For the GM, the answers of hidden fighters. The fight does not wait for those."""
    holding_up = {each.id for each in decisions.open_questions(view.fight)}
    hidden = [e for e in view.fight.questions if e.id > after_id and e.id not in holding_up]
    buttons = _for_questions(game, view, hidden[:MOST_QUESTIONS_AT_ONCE])
    return [replace(each, audience=GM_ONLY) for each in buttons]


def automate_button() -> Button:
    return Button(say("turn.automate"), action(Automate, state=True))


def _stale_with_turn(button: Button) -> Button:
    """The button, made to go stale with the turn unless it answers a question."""
    return button if button.question else replace(button, this_turn=True)


def _for_questions(
    game: AnyGame, view: FightView, questions: Sequence[Question[Any]]
) -> Iterator[Button]:
    fight = view.fight
    for question in questions:
        asked = fight.fighter(question.fighter)
        for button in answers_to(game, view, question):
            label = about(asked, button.label) if len(questions) > 1 else button.label
            yield replace(button, label=label, user=button.user or decisions.decider(fight, asked))


def answers_to(game: AnyGame, view: FightView, question: Question[Any]) -> list[Button]:
    """A question's buttons, the sensible one first. If it has none, the GM can drop it."""
    answers = list(game.controls.answers(view, question))
    let_go = action(Continue, passes=True)
    if game.controls.may_decline(question.detail):
        has_main = any(each.style == "main" for each in answers)
        answers.append(Button(say("turn.decline"), let_go, style="plain" if has_main else "main"))
    elif not any(each.action for each in answers):
        answers.append(Button(say("turn.drop"), let_go, user=view.fight.gm))
    answers.sort(key=lambda each: (each.action is None, each.style != "main"))
    return [replace(each, question=question.id) for each in answers]


def _for_turn(game: AnyGame, view: FightView, *, flows: bool) -> Iterator[Button]:
    fight = view.fight
    first, active = next(decisions.waiting_fighters(game, view), None), fight.active
    if flows and first and decisions.is_automated(fight, first):
        yield Button(say("turn.play", who=first), action(Continue), user=fight.gm)
        yield _end_turn(fight)
    elif active and not first:
        yield _end_turn(fight)
        yield _more(fight, active)
    elif active:
        yield from _for_fighter(game, view, active)
    else:
        yield from _for_phase(game, view, flows=flows)


def _for_the_end(game: AnyGame, view: FightView) -> Iterator[Button]:
    """One side is left, but it may still have its dying to see to."""
    fight = view.fight
    yield Button(say("turn.end_fight"), action(EndFight), user=fight.gm)
    yield _end_turn(fight)
    if fight.active and decisions.waits_for(game, view, fight.active):
        yield from game.controls.buttons(view, fight.active, [])
        yield _more(fight, fight.active)


def _for_the_hidden(fight: AnyFight, *, flows: bool) -> Iterator[Button]:
    """The buttons of a hidden fighter's turn: the same whoever it is and whatever it can do."""
    is_played = flows and decisions.is_automated(fight, fight.active)
    yield replace(_end_turn(fight), action=action(Continue if is_played else NextTurn))
    yield _more(fight, None)


def _for_fighter(game: AnyGame, view: FightView, fighter: AnyFighter) -> Iterator[Button]:
    fight, user = view.fight, decisions.decider(view.fight, fighter)
    enemies = decisions.ranked_targets(game, view, fighter)
    steps = decisions.steps_against(game, view, fighter, enemies)
    if best := next(steps, None):
        yield Button(*_attack(fighter, *best), user=user)
    else:
        yield _end_turn(fight)
    target = best[0] if best else next(iter(enemies), None)
    yield from walking.buttons(game, view, fighter, target)
    yield from game.controls.buttons(view, fighter, enemies)
    yield _more(fight, fighter)
    if best:
        yield _end_turn(fight)
    attacks = [_attack(fighter, *each) for each in steps]
    paces = walking.single_steps(game, view, fighter)
    label = say("turn.target_or_step") if paces else say("turn.target")
    yield Button(label if attacks else say("turn.step"), choices=(*attacks, *paces), user=user)


def _for_phase(game: AnyGame, view: FightView, *, flows: bool) -> Iterator[Button]:
    """The buttons of a phase: one for each fighter, since all may go at once."""
    fight = view.fight
    by_hand = decisions.waiting_fighters(game, view, partial(_is_seen_and_by_hand, fight, flows))
    fighters, others = list(islice(by_hand, MOST_FIGHTERS_AT_ONCE)), []
    for fighter in fighters:
        room = MOST_CHOICES // len(fighters)
        first, *rest = _phase_choices(game, view, fighter, room)
        yield Button(*first, user=decisions.decider(fight, fighter))
        others += rest
    yield _end_turn(fight)
    if fight.turn:
        yield from _more_for_all(view, flows=flows)
    yield Button(say("turn.target_or_done"), choices=tuple(others), repeatable=True)


def _more_for_all(view: FightView, *, flows: bool) -> Iterator[Button]:
    """ "More" for every standing fighter in a phase: a button for players, a menu for the GM."""
    fight = view.fight
    by_hand = filter(partial(_is_seen_and_by_hand, fight, flows), fight.fighters)
    able = list(filter(view.stands, by_hand))
    if player := next((each.player for each in able if each.player), None):
        yield Button(say("turn.more"), action(ShowOptions), repeatable=True, user=player)
    of_gm = [each for each in able if not each.player][:MOST_CHOICES]
    choices = tuple((each, action(ShowOptions, actor=each)) for each in of_gm)
    label = say("turn.more_for_gm")
    yield Button(label, choices=choices, repeatable=True, user=fight.gm)


def _is_seen_and_by_hand(fight: AnyFight, flows: bool, fighter: AnyFighter) -> bool:
    return not fighter.hidden and not (flows and decisions.is_automated(fight, fighter))


def _phase_choices(
    game: AnyGame, view: FightView, fighter: AnyFighter, most: int
) -> Iterator[Entry]:
    """Its steps against the `most` best targets, then being done. Each label names the fighter."""
    for target, step in islice(decisions.possible_steps(game, view, fighter), most):
        yield _attack(fighter, target, replace(step, label=about(fighter, step.label)))
    yield about(fighter, say("turn.done")), action(Continue, passes=True, actor=fighter)


def _attack(fighter: AnyFighter, target: AnyFighter, step: Step) -> Entry:
    """Label and action of the usual attack.

    A fighter with secret numbers gets a plain label, as the step's own would tell its weapon and
    speed.
    """
    is_open = fighter.stats_visible_to == EVERYONE
    label = step.label if is_open else say("turn.against", who=fighter, target=target)
    return label, action(UsualAttack, actor=fighter, targets=target)


def _end_turn(fight: AnyFight) -> Button:
    label = say("turn.end" if fight.active else "turn.end_phase")
    return Button(label, action(NextTurn), user=decisions.decider(fight, fight.active))


def _more(fight: AnyFight, fighter: AnyFighter | None) -> Button:
    options, user = action(ShowOptions, actor=fighter), decisions.decider(fight, fighter)
    return Button(say("turn.more"), options, repeatable=True, user=user)
