"""Finding the fighters that a command means: by name, as its actor, or as its targets."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import cast

from msgspec import structs

from bot.arguments import Arguments, Word, find, pick
from bot.arguments.names import refuse_torn_name
from bot.combat.fight import NOT_FIGHTING, AnyFighter, C, D, Fight, Fighter, Q, Question, S
from bot.combat.game import Game
from bot.combat.health import status_of
from bot.combat.report import Report
from bot.combat.rules import ChannelRules
from bot.combat.secrecy import Parties
from bot.framework.fights import FightFinder
from bot.framework.party import Party
from bot.framework.rights import Rights, Role
from bot.framework.used_words import UsedWords
from bot.framework.wording import say
from bot.wording import Refusal


@dataclass
class FighterResolver:
    """`ctx.fighters`: finds actor and targets, and checks that the speaker controls the actor.

    Those that it finds become the report's parties, which sets who may read the reply.
    """

    _fight: FightFinder
    _party: Party
    _rights: Rights
    _rules: ChannelRules
    _args: Arguments
    _report: Report
    used: UsedWords
    #: The question that the pressed button answers, or else the one that the command has taken.
    question_id: int | None = None
    #: The actor and the first target that was typed.
    aimed: tuple[AnyFighter, AnyFighter] | None = field(default=None, init=False)
    _is_answering: bool = field(default=False, init=False)

    # By name

    def visible(self, fight: Fight[S, C, Q]) -> list[Fighter[S]]:
        viewer = self._rights.viewer
        return [e for e in fight.fighters if not e.hidden or e.visible_to.includes(viewer)]

    def names(self) -> list[str]:
        fight = self._fight.stored
        return [each.name for each in self.visible(fight)] if fight else []

    def named(self, fight: Fight[S, C, Q], word: Word) -> Fighter[S]:
        """The fighter of that name, among those that the speaker can see."""
        by_name = {each.name: each for each in self.visible(fight)}
        if (found := by_name.get(word.text)) is None:
            refuse_torn_name(word, list(by_name))
            found = pick(word, by_name.items(), say("what.fighter"))
        self.used.add(word)
        self._report.hides_input |= found.hidden
        return found

    def involve_hidden_labels(self) -> None:
        """Keep the reply from the channel if `als:` or `ziel:` names someone hidden.

        A command that takes these for mere labels would never look them up.
        """
        fight, args = self._fight.stored, self._args
        if not (fight and (args.actor or args.targets) and any(e.hidden for e in fight.fighters)):
            return
        named = [(each.name, each) for each in self.visible(fight)]

        def meant(word: Word | None) -> list[AnyFighter]:
            return [fighter for _, fighter in find(word.text, named)[:1]] if word else []

        actor = next(iter(meant(args.actor)), None)
        targets = tuple(fighter for word in args.targets for fighter in meant(word))
        if any(fighter and fighter.hidden for fighter in (actor, *targets)):
            self._report.parties, self._report.hides_input = Parties(actor, targets), True

    # Who acts

    def actor(self, game: Game[S, C, Q]) -> Fighter[S] | None:
        """Who acts: `als:`, the speaker's fighter, or outside a fight their active character.

        Changes to a character's stats go to its sheet.
        """
        actor = self._actor(game)
        if not self._is_answering:
            self._report.parties = structs.replace(self._report.parties, actor=actor)
        return actor

    def require_actor(self, game: Game[S, C, Q]) -> Fighter[S]:
        """The actor, for what can only be done in a fight."""
        self._fight.require(game)
        if (actor := self.actor(game)) is None or actor.id == NOT_FIGHTING:
            raise Refusal(say("who_acts"))
        return actor

    def own(self, fight: Fight[S, C, Q]) -> Fighter[S] | None:
        """The active fighter if the speaker plays it, else one of their own."""
        active, user = fight.active, self._rights.user
        if active and self._speaks_for(active):
            return active
        played = [each for each in fight.fighters if each.is_played_by(user)]
        return min(played, key=lambda each: each.owner != user, default=None)

    def controlled(self, game: Game[S, C, Q]) -> list[Fighter[S]]:
        """All in the fight whom the speaker may play, for when `as:` is not read yet."""
        fight = self._fight.running(game)
        return list(filter(self._rights.controls, fight.fighters if fight else ()))

    def party(self, game: Game[S, C, Q]) -> list[Fighter[S]]:
        """The players' fighters; outside a fight, everyone's active character in this channel."""
        if fight := self._fight.running(game):
            return [fighter for fighter in self.visible(fight) if fighter.owner]
        return [hero.as_fighter() for hero in self._party.members(game)]

    def _actor(self, game: Game[S, C, Q]) -> Fighter[S] | None:
        fight, named = self._fight.running(game), self._args.actor
        if fight and named:
            fighter = self.named(fight, named)
            self._rights.require_control(fighter)
            return fighter
        if fight and ((own := self.own(fight)) or self._rights.is_gm):
            return own
        if named is None:
            return next((hero.as_fighter() for hero in self._party.own(game)), None)
        is_known = self._party.knows(named, game)
        return self._party.named(named, game).as_fighter() if is_known else None

    def _speaks_for(self, fighter: AnyFighter | None) -> bool:
        """Whether the speaker acts for it without `as:`. The GM does so for no player's fighter."""
        if fighter and fighter.player:
            return fighter.is_played_by(self._rights.user)
        return self._rights.is_gm

    # On whom

    def targets(self, game: Game[S, C, Q]) -> list[Fighter[S]]:
        """Those named by `ziel:`. Outside a fight there are none, and the name is a label."""
        fight = self._fight.running(game)
        if fight is None or not self._args.targets:
            return []
        named = (self.named(fight, word) for word in self._args.targets)
        targets = list({each.id: each for each in named}.values())
        actor = self.actor(game)
        if actor and actor.id != NOT_FIGHTING:
            self.aimed = (actor, targets[0]) if targets[0] is not actor else None
        elif not self._rights.is_gm:
            raise Refusal(say("join_first"))
        self._report.parties = structs.replace(self._report.parties, targets=tuple(targets))
        return targets

    def target(self, game: Game[S, C, Q], *, or_last: bool = False) -> Fighter[S] | None:
        """The one target. With `or_last`, the actor's last one stands in until it is down."""
        if targets := self.targets(game):
            if len(targets) > 1:
                raise Refusal(say("one_target"), self._args.targets[-1])
            return targets[0]
        fight = self._fight.running(game)
        actor = self.actor(game) if or_last and fight else None
        last = fight.fighter(actor.last_target) if fight and actor else None
        if last is None or not last.visible_to.includes(self._rights.viewer):
            return None
        if status_of(game, self._rules, last).is_down:
            return None
        self._report.parties = Parties(actor, (last,))
        return last

    def keep_last_target(self) -> None:
        """Those found so far are not attacked, like a patient, and so are no next target."""
        self.aimed = None

    # Who answers

    def take_question(
        self, game: Game[S, C, Q], fits: Callable[[Q], bool] = lambda detail: True
    ) -> Question[Q] | None:
        """Close and return the question of the pressed button, else the speaker's oldest."""
        if (fight := self._fight.running(game)) is None:
            return None
        named = self.actor(game) if self._args.actor else None
        for question in filter(lambda each: fits(each.detail), fight.questions):
            asked = fight.fighter(question.fighter)
            if self.question_id is not None:
                is_meant = question.id == self.question_id
            else:
                is_meant = asked is named if named else self._speaks_for(asked)
            if is_meant:
                self.close_question(fight, question)
                return question
        return None

    def take_question_of(
        self, game: Game[S, C, Q], *kinds: type[D]
    ) -> tuple[Fighter[S] | None, D | None]:
        """As `take_question`, by kind: who was asked, and the detail. Else two Nones."""
        question = self.take_question(game, lambda detail: isinstance(detail, kinds))
        if question is None:
            return None, None
        return self._fight.require(game).fighter(question.fighter), cast(D, question.detail)

    def close_question(self, fight: Fight[S, C, Q], question: Question[Q]) -> None:
        """Close a question as answered by this command. Whoever was asked is then the actor."""
        if asked := fight.fighter(question.fighter):
            self._rights.require_control(asked)
        else:
            self._rights.require(Role.FIGHT_GM)
        fight.questions.remove(question)
        self.question_id, self._is_answering = question.id, True
        self._report.parties = Parties(asked)
