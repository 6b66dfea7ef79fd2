"""The flow of a round: after a command, do all that needs no human, and stop at a decision.

Every step is an ordinary command with a context of its own. Together they make one log entry and
one undo step, so taking back a player's action takes back what followed.
"""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from bot.combat import decisions, fog, turns
from bot.combat.checks import about
from bot.combat.fight import AnyFight, AnyFighter, Question
from bot.combat.game import AnyGame
from bot.combat.parts import FightView
from bot.combat.turn_buttons import answers_to
from bot.framework.catching_up import catch_up
from bot.framework.context import Intent
from bot.framework.document_kinds import FIGHT
from bot.framework.rights import Rights, Role
from bot.framework.running import run_line
from bot.framework.shared_command_context import (
    FlowPart,
    Invocation,
    SharedCommandContext,
    new_context,
)
from bot.framework.speaker import Speaker
from bot.framework.wording import say
from bot.wording import GM_ONLY, Refusal

#: One request runs at most so many commands, which is what one message can tell.
MOST_STEPS = 40
#: And passes at most so many turns: all of the largest fight.
MOST_TURNS = 300
#: A fighter that takes more in one turn is getting nowhere.
MOST_STEPS_A_TURN = 8


class Flow:
    """Runs the commands that follow from a request's own. `parts` holds them all, in order."""

    def __init__(self, ctx: SharedCommandContext) -> None:
        #: The command that the request named.
        self.root = ctx
        self._request = ctx.flow
        self._steps_taken: Counter[tuple[int, int]] = Counter()
        self._unanswerable: set[int] = set()
        self.parts = list(ctx.followup.earlier)
        self._add_part(FlowPart(ctx))
        #: The command that `/fix` would correct: the last that the speaker has decided.
        self.own = ctx

    @property
    def _running(self) -> tuple[AnyGame, AnyFight] | None:
        """The game and its fight, unless there is none or it is paused.

        Never keep it across a step: a refused one puts an earlier copy of the fight back.
        """
        fight = self.root.fight.stored
        return None if not fight or fight.paused else (self.root.games.of(fight), fight)

    def _view(self, game: AnyGame, fight: AnyFight) -> FightView:
        return decisions.view_of(game, self.root.channel.rules(), fight)

    def run(self, *, ends_turns: bool) -> None:
        """Run what follows the command. Turns end only with `ends_turns`, or if it asks."""
        if self.root.report.private:
            return
        self._answer_questions()
        if self._request.intent:
            self._run_usual_attack(self._request.intent)
        if ends_turns or self._request.goes_on:
            self._play_turns()

    def run_again(self, lines: Iterable[str]) -> None:
        """Run the speaker's earlier steps again, as `/fix` must before the one that it corrects."""
        for line in lines:
            self._add_part(FlowPart(self._perform(line, self.root.invocation), line))
            self._answer_questions()

    # What the speaker has asked for

    def _run_usual_attack(self, intent: Intent) -> None:
        """Take the steps of the usual attack, for as long as each leads on to the next."""
        for taken in range(MOST_STEPS_A_TURN):
            if (running := self._running) is None:
                return
            game, fight = running
            fighter, target = fight.fighter(intent.fighter), fight.fighter(intent.target)
            view = self._view(game, fight)
            is_able = decisions.waits_for(game, view, fighter)
            if not (fighter and target and is_able) or (taken and _has_open_question(fight)):
                return
            if (step := game.controls.next_step(view, fighter, target)) is None:
                # It has got as far as it can. With nobody else to attack, its turn is over.
                if not any(decisions.possible_steps(game, view, fighter)):
                    fight.passed.append(fighter.id)
                return
            line = self.root.registry.line_of(step.action)
            try:
                self.own = self._perform(line, self.root.invocation, shares_dice=True)
            except Refusal as refusal:
                if not taken:
                    raise
                self.own.report.warn(refusal.reason, audience=fighter.stats_visible_to)
                return
            self._add_part(FlowPart(self.own, line, is_brief=step.leads_on))
            self._answer_questions()
            if not step.leads_on:
                return

    # What needs no human

    def _play_turns(self) -> None:
        """End finished turns and play automated fighters, until a person has to decide."""
        first_round = max(self._running[1].round, 1) if self._running else 0
        # With nobody to stop for, the flow would never end. `/dsa nsc` plays a single round.
        last_round = first_round + (not self._request.plays_gm_fighters)
        for _ in range(MOST_TURNS + MOST_STEPS):
            if (running := self._running) is None or self._is_at_step_limit:
                return
            game, fight = running
            view = self._view(game, fight)
            if not 0 < fight.round <= last_round or _has_open_question(fight):
                return
            is_hidden_turn = fight.active is not None and fight.active.hidden
            if not is_hidden_turn and decisions.is_decided(view):
                return
            waiting = next(decisions.waiting_fighters(game, view), None)
            if not waiting:
                self._pass_the_turn(game, fight)
            elif self._plays_itself(fight, waiting):
                self._act(game, view, waiting)
            else:
                return
            self._answer_questions()

    def _plays_itself(self, fight: AnyFight, fighter: AnyFighter | None) -> bool:
        is_gms = fighter is not None and not fighter.player and not fighter.hidden
        is_played_once = is_gms and self._request.plays_gm_fighters
        return is_played_once or decisions.is_automated(fight, fighter)

    @property
    def _is_at_step_limit(self) -> bool:
        return sum(bool(part.line) for part in self.parts) >= MOST_STEPS

    def _pass_the_turn(self, game: AnyGame, fight: AnyFight) -> None:
        ctx = new_context(self.root.channel, self.root.registry, self._as_gm(fight))
        catch_up(ctx, game, fight)
        turns.advance(ctx, game, fight)
        fog.update(ctx, game, fight)
        ctx.followup.passes_turn = True
        self._add_part(FlowPart(ctx, is_automatic=True))

    def _act(self, game: AnyGame, view: FightView, fighter: AnyFighter) -> None:
        """Run an automated fighter's next step. With none, or a refused one, its turn is done."""
        fight = view.fight
        self._steps_taken[fight.turn_number, fighter.id] += 1
        steps = decisions.possible_steps(game, view, fighter)
        is_stuck = self._steps_taken[fight.turn_number, fighter.id] > MOST_STEPS_A_TURN
        if not is_stuck and (best := next(steps, None)):
            target, step = best
            fighter.last_target = target.id
            if self._try(fight, fighter, self.root.registry.line_of(step.action)):
                return
        if running := self._running:
            running[1].passed.append(fighter.id)

    def _answer_questions(self) -> None:
        """Answer formalities and automated fighters' questions. What fails is left to the GM."""
        for _ in range(MOST_TURNS):
            running = self._running
            if running is None or (question := self._next_question(*running)) is None:
                return
            game, fight = running
            answer = answers_to(game, self._view(game, fight), question)[0]
            asked = fight.fighter(question.fighter)
            self._unanswerable.add(question.id)
            if asked and answer.action and answer.style == "main":
                self._try(fight, asked, self.root.registry.line_of(answer.action), question.id)

    def _next_question(self, game: AnyGame, fight: AnyFight) -> Question[Any] | None:
        is_flowing = self.root.is_press or self._request.intent or self._request.goes_on
        for question in (each for each in fight.questions if each.id not in self._unanswerable):
            if game.controls.must_wait(fight, question.detail):
                continue
            is_formality = is_flowing and game.controls.is_formality(question.detail)
            if is_formality or self._plays_itself(fight, fight.fighter(question.fighter)):
                return question
        return None

    def _try(
        self, fight: AnyFight, fighter: AnyFighter, line: str, question: int | None = None
    ) -> bool:
        """Run a line for an automated fighter. If it is refused, only the GM is told why."""
        invocation = replace(self._as_gm(fight), question_id=question)
        try:
            ctx = self._perform(line, invocation, shares_dice=self._request.plays_gm_fighters)
        except Refusal as refusal:
            ctx = new_context(self.root.channel, self.root.registry, invocation)
            ctx.report.add(about(fighter, say("stuck", why=refusal.reason)), audience=GM_ONLY)
            self._add_part(FlowPart(ctx, line, is_automatic=True, is_brief=True))
            return False
        self._add_part(FlowPart(ctx, line, is_automatic=True, is_brief=True))
        return True

    def _as_gm(self, fight: AnyFight) -> Invocation:
        """An automated step's invocation: by the fight's GM, with no right beyond the fight."""
        return replace(
            self.root.invocation,
            speaker=Speaker(fight.gm, ""),
            rights=Rights(fight.gm, Role.FIGHT_GM, fight.id),
            question_id=None,
            kept=(),
            only_sheets=(),
        )

    # Running a step

    def _perform(
        self, line: str, invocation: Invocation, *, shares_dice: bool = False
    ) -> SharedCommandContext:
        """Run a line, and restore the fight if it is refused.

        With `shares_dice` it may use the faces that were typed.
        """
        channel, registry = self.root.channel, self.root.registry
        before = FIGHT.encode(channel.fight) if channel.fight else None
        typed = self.root.dice.unused_typed if shares_dice else None
        invocation = replace(
            invocation,
            is_press=True,
            kept=(),
            typed=typed,
            plays_gm_fighters=self._request.plays_gm_fighters,
        )
        try:
            return run_line(new_context(channel, registry, invocation), line)
        except Refusal:
            if before:
                channel.documents.put(FIGHT, channel.id, channel.documents.decode(FIGHT, before))
            raise

    def _add_part(self, part: FlowPart) -> None:
        fight = self.root.fight.stored
        self.parts.append(replace(part, turn_number=fight.turn_number if fight else 0))


def _has_open_question(fight: AnyFight) -> bool:
    return next(decisions.open_questions(fight), None) is not None
