"""One command being run: its arguments and dice, and the fight and fighters that it means."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from bot.arguments import Arguments, Word, find, pick
from bot.arguments.binding import bind, signature_of
from bot.arguments.names import refuse_torn_name
from bot.arguments.targets import BareTargets
from bot.combat.fight import HEROES, NOT_FIGHTING, AnyFight, AnyFighter, C, Fight, Fighter, Q, S
from bot.combat.fight import Question as OpenQuestion
from bot.combat.game import AnyGame, Game
from bot.combat.report import Report
from bot.dice import Face, RecordingDice
from bot.dice.source import Randomness
from bot.framework.caller import Caller
from bot.framework.command import A, Access, Command
from bot.framework.document_kinds import ACTIVE_SHEET, SHEET, Sheet
from bot.framework.registry import say
from bot.framework.settings import TYPED_DICE
from bot.store.log import Entry, Replay
from bot.wording import EVERYONE, GM_ONLY, Audience, Refusal


@dataclass(kw_only=True)
class CommandContext(Caller):
    request_id: str
    randomness: Randomness
    now: float
    #: The entry whose button sent this command, and the question that the button answers.
    pressed: Entry | None = None
    question_id: int | None = None
    #: What the command's `parse_file` made of the attachment.
    parsed: object = None
    #: For a command that only reads: a picklable function that finishes the report in a worker.
    finish: Callable[[Report], Report] | None = None
    #: What followed the command's name.
    text: str = ""
    args: Arguments = field(default_factory=Arguments)
    recorded_dice: RecordingDice = field(default_factory=RecordingDice)
    replay: Replay | None = None
    #: Whether a GM stands behind this, which under `/fix` need not be the speaker.
    by_gm: bool = False
    #: While suggesting: the words before the one being typed.
    typed_so_far: str = ""
    #: Discord shows what was typed above a public answer, so this one must go privately.
    names_the_hidden: bool = False
    #: Not even its own log entry is kept, and so it offers no buttons.
    leaves_no_trace: bool = False
    #: The frontend's notes that it has erased along with the rest of the server's data.
    erased_notes: Mapping[str, str] = field(default_factory=dict)
    #: Whether `als:` and `ziel:` meant somebody. If not, the reply shows them as mere labels.
    used_actor: bool = False
    used_targets: bool = False

    # Running

    def bind(self, command: Command[A], texts: Sequence[str]) -> A:
        self.require(command.access)
        declared = command.arguments_in(self) if command.arguments_in else command.arguments
        if command.reserved_words is None or not (fighters := self.fighter_names()):
            return bind(declared, texts, macros=self.macro)
        reserved = [*signature_of(declared).by_name, *command.reserved_words(self)]
        return bind(declared, texts, BareTargets(fighters, reserved), self.macro)

    def run(
        self, command: Command[A], args: A, texts: Sequence[str], kept: Iterable[Face] = ()
    ) -> None:
        self.by_gm = self.by_gm or self.is_gm
        if args.force and not self.by_gm:
            raise Refusal(say("only_gm_forces"))
        if args.faces and not self.by_gm and not self.rules.get(TYPED_DICE):
            raise Refusal(say("typed_dice_forbidden"))
        if command.always_public and (args.secret or args.blind):
            raise Refusal(say("in_the_open"))
        self.args, self.forced, self.text = args, args.force, texts[-1]
        self.dice = self.recorded_dice = RecordingDice(args.faces, kept, self.randomness)
        self.report.private = command.private
        if command.fixable and not command.reads_only:
            speaker = self.speaker
            self.replay = Replay(command.name, list(texts), speaker.id, speaker.name, self.is_gm)
        command.run(self, args)

    @property
    def secrecy(self) -> Audience:
        if self.args.blind:
            return GM_ONLY
        return Audience.of(self.speaker.id) if self.args.secret else EVERYONE

    # The fight

    def fight_of(self, game: Game[S, C, Q]) -> Fight[S, C, Q] | None:
        """This channel's fight, if it is of `game` and not paused."""
        fight = self.channel.fight
        return fight if fight and fight.game == game.id and not fight.paused else None

    def any_fight(self, *, even_paused: bool = False) -> tuple[AnyGame, AnyFight]:
        if (fight := self.channel.fight) is None:
            raise Refusal(say("no_fight"))
        if fight.paused and not even_paused:
            raise Refusal(say("paused"))
        return self.registry.games[fight.game], fight

    def need_fight(self, game: Game[S, C, Q]) -> Fight[S, C, Q]:
        running, fight = self.any_fight()
        if running is not game:
            raise Refusal(say("other_game", running=running.title, wanted=game.title))
        return fight

    def visible(self, fight: Fight[S, C, Q]) -> list[Fighter[S]]:
        viewer = self.viewer
        return [fighter for fighter in fight.fighters if fighter.visible_to.includes(viewer)]

    def fighter(self, fight: Fight[S, C, Q], word: Word) -> Fighter[S]:
        """Names resolve only among the fighters that the speaker can see."""
        named = [(each.name, each) for each in self.visible(fight)]
        refuse_torn_name(word, [name for name, _ in named])
        found = pick(word, named, say("what.fighter"))
        self.names_the_hidden |= found.hidden
        return found

    def fighter_names(self) -> list[str]:
        return (
            [each.name for each in self.visible(self.channel.fight)] if self.channel.fight else []
        )

    def actor(self, game: Game[S, C, Q]) -> Fighter[S] | None:
        """Who acts: `als:`, the speaker's fighter, or outside a fight their active character.

        Changes to a character's stats go to its sheet.
        """
        fight, named = self.fight_of(game), self.args.actor
        if fight and named:
            self.used_actor = True
            fighter = self.fighter(fight, named)
            self.require_control(fighter)
            return fighter
        if fight and ((own := self.own_fighter(fight)) or self.is_gm):
            return own
        sheet = self._named_sheet(game, named) if named else self.active_sheet()
        if sheet is None or sheet.game != game.id:
            return None
        return Fighter(NOT_FIGHTING, sheet.name, sheet.stats, HEROES, owner=self.speaker.id)

    def _named_sheet(self, game: AnyGame, word: Word) -> Sheet[Any] | None:
        if not find(word.text, ((sheet.name, sheet) for sheet in self.sheets(game))):
            return None
        self.used_actor = True
        return self.sheet(word, game)

    def need_fighter(self, game: Game[S, C, Q]) -> Fighter[S]:
        """The actor, for what can only be done in a fight."""
        self.need_fight(game)
        if (actor := self.actor(game)) is None or actor.id == NOT_FIGHTING:
            raise Refusal(say("who_acts"))
        return actor

    def own_fighter(self, fight: Fight[S, C, Q]) -> Fighter[S] | None:
        active = fight.active
        if active and self._speaks_for(active):
            return active
        played = [each for each in fight.fighters if each.is_played_by(self.speaker.id)]
        return min(played, key=lambda each: each.owner != self.speaker.id, default=None)

    def _speaks_for(self, fighter: AnyFighter | None) -> bool:
        """Without being told by `als:`, the GM acts for no player."""
        if fighter and fighter.player:
            return fighter.is_played_by(self.speaker.id)
        return self.is_gm

    def targets(self, game: Game[S, C, Q]) -> list[Fighter[S]]:
        """Those named by `ziel:`. Outside a fight there are none, and the name is a label."""
        fight = self.fight_of(game)
        if fight is None or not self.args.targets:
            return []
        self.used_targets = True
        named = [self.fighter(fight, word) for word in self.args.targets]
        targets = {each.id: each for each in named}
        actor = self.actor(game)
        if actor and actor.id != NOT_FIGHTING:
            if named[0].id != actor.id:
                actor.last_target = named[0].id
        elif not self.is_gm:
            raise Refusal(say("join_first"))
        return list(targets.values())

    def target(self, game: Game[S, C, Q], *, or_last: bool = False) -> Fighter[S] | None:
        """With `or_last`, the actor's last target stands in while it is still on its feet."""
        if targets := self.targets(game):
            if len(targets) > 1:
                raise Refusal(say("one_target"), self.args.targets[-1])
            return targets[0]
        fight = self.fight_of(game)
        if or_last and fight and (actor := self.actor(game)):
            last = fight.fighter(actor.last_target)
            if last and last in self.visible(fight):
                return None if game.status(self.rules, last.stats).is_down else last
        return None

    def take_question(
        self, game: Game[S, C, Q], fits: Callable[[Q], bool] = lambda detail: True
    ) -> OpenQuestion[Q] | None:
        """Close and return the question of the pressed button, else the speaker's oldest."""
        if (fight := self.fight_of(game)) is None:
            return None
        named = self.actor(game) if self.args.actor else None
        for question in filter(lambda each: fits(each.detail), fight.questions):
            asked = fight.fighter(question.fighter)
            if self.question_id is not None:
                is_meant = question.id == self.question_id
            else:
                is_meant = asked is named if named else self._speaks_for(asked)
            if is_meant:
                if asked:
                    self.require_control(asked)
                else:
                    self.require(Access.GM)
                fight.questions.remove(question)
                self.question_id = question.id
                return question
        return None

    def party(self, game: Game[S, C, Q]) -> list[Fighter[S]]:
        """The players' fighters; outside a fight, everyone's active character in this channel."""
        if fight := self.fight_of(game):
            return [fighter for fighter in fight.fighters if fighter.owner]
        members: list[Fighter[S]] = []
        for key in self.documents.stored.keys(ACTIVE_SHEET.name):
            user, _, channel = key.partition("/")
            seat = self.documents.get(ACTIVE_SHEET, key) if channel == self.channel.id else None
            if seat and (sheet := self.documents.get(SHEET, seat.sheet)) and sheet.game == game.id:
                members.append(Fighter(NOT_FIGHTING, sheet.name, sheet.stats, HEROES, owner=user))
        # The GM's active sheet is mostly an opponent.
        return [each for each in members if each.owner != self.speaker.id] or members
