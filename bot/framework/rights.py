"""Who may do and see what. Every such decision is made here."""

from collections.abc import Callable, Iterable
from enum import IntEnum
from typing import Self

import msgspec
from msgspec import Struct

from bot.arguments import Arguments
from bot.combat.fight import AnyFight, AnyFighter
from bot.framework.document_kinds import (
    CHANNEL_GAME,
    FIGHT,
    GAME_FILE,
    KINDS,
    PERSONAL,
    SETTINGS,
    SHEET,
    TABLE,
    ChannelGame,
)
from bot.framework.speaker import Speaker
from bot.framework.wording import say
from bot.store.documents import Stored
from bot.store.log import Entry, Replay
from bot.store.steps import Change
from bot.wording import Refusal, Viewer


class Role(IntEnum):
    """Each may do all that the ones before it may."""

    PLAYER = 0
    #: Runs this channel's fight. Anyone can start one, so this reaches nothing beyond the fight.
    FIGHT_GM = 1
    #: Has the server's GM role.
    SERVER_GM = 2
    #: Has Manage Server.
    MANAGER = 3


class Rights(Struct, frozen=True):
    user: str
    role: Role
    #: The id of the fight that this user runs.
    fight: str | None = None
    #: Under `/fix` of another's command, the rights of the one who sent the fix.
    fixer: "Rights | None" = None

    @classmethod
    def of(cls, speaker: Speaker, gm_role: str, fight: AnyFight | None) -> Self:
        own_fight = fight.id if fight and fight.gm == speaker.id else None
        if speaker.manages_server:
            role = Role.MANAGER
        elif gm_role in speaker.roles:
            role = Role.SERVER_GM
        else:
            role = Role.FIGHT_GM if own_fight else Role.PLAYER
        return cls(speaker.id, role, own_fight)

    def for_replay(self, replay: Replay) -> "Rights":
        """The rights of a command's author, but never more than those of whoever replays it."""
        if replay.user == self.user:
            return self
        return Rights(replay.user, self.role if replay.was_gm else Role.PLAYER, self.fight, self)

    @property
    def sender(self) -> "Rights":
        return self.fixer or self

    @property
    def is_gm(self) -> bool:
        return self.role >= Role.FIGHT_GM

    @property
    def is_server_gm(self) -> bool:
        return self.role >= Role.SERVER_GM

    def require(self, role: Role) -> None:
        if self.role < role:
            raise Refusal(say(_NEEDS[role]))

    def require_may_type(self, args: Arguments, *, typed_dice_allowed: bool) -> None:
        """Refuse a player's `force`, and their typed dice where these are switched off."""
        if args.force and not self.sender.is_gm:
            raise Refusal(say("only_gm_forces"))
        if args.faces and not (typed_dice_allowed or self.sender.is_gm):
            raise Refusal(say("typed_dice_forbidden"))

    # Seeing

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.user, self.is_gm)

    def viewer_of(self, entry: Entry) -> Viewer:
        """The user as a reader of an earlier reply. A fight's GM is none for what came before."""
        return Viewer(self.user, self._is_gm_of(entry) or entry.body.gm == self.user)

    # Fighters

    def controls(self, fighter: AnyFighter) -> bool:
        return self.is_gm or fighter.is_played_by(self.user)

    def require_control(self, fighter: AnyFighter) -> None:
        if not self.controls(fighter):
            raise Refusal(say("not_yours", who=fighter))

    def require_owner(self, fighter: AnyFighter) -> None:
        """Refuse all but the fighter's owner and the GM, so also its stand-in."""
        self.require_control(fighter)
        if fighter.owner != self.user:
            self.require(Role.FIGHT_GM)

    def require_may_harm(self, victim: AnyFighter) -> None:
        """Refuse damage without an attack to another player's fighter, unless the GM deals it."""
        if victim.owner and not self.sender.controls(victim):
            raise Refusal(say("no_attack", who=victim))

    def require_may_advance(self, fighter: AnyFighter) -> None:
        """Refuse XP or skills that would reach another's sheet. No fight gives a right to that."""
        owner = fighter.owner if fighter.sheet or fighter.snapshots else None
        if owner and not (self.may_use_all_of(owner) and self.sender.may_use_all_of(owner)):
            raise Refusal(say("not_theirs_to_advance", who=fighter))

    def may_end_turn(self, active: AnyFighter | None) -> bool:
        """Whether they control the active fighter. With none, as in set-up, it takes the GM."""
        return self.controls(active) if active else self.is_gm

    def may_place(self, fighter: AnyFighter, fight: AnyFight) -> bool:
        """Whether they may put a token anywhere. In a begun fight, a player's has to walk."""
        return self.is_gm or not (fight.round and fight.board and fighter.id in fight.board.tokens)

    @property
    def may_type_others_dice(self) -> bool:
        return self.sender.is_gm

    # Earlier commands

    def may_take_back(self, entry: Entry) -> bool:
        """Whether they may undo or redo it, as far as `require_may_change` lets them."""
        return entry.user == self.user or self._is_gm_of(entry)

    def may_redo(self, entry: Entry, undone_by: str | None) -> bool:
        """Whether they may restore it: if they undid it themselves, or are its GM."""
        return undone_by in (None, self.user) or self.viewer_of(entry).is_gm

    def passes_over(self, entry: Entry, changes: Iterable[Change]) -> bool:
        """Whether their `/undo` skips it: others' sheets and macros must not block a fight's GM."""
        is_personal = all(KINDS[change.kind] in PERSONAL for change in changes)
        return self.role is Role.FIGHT_GM and is_personal and entry.user != self.user

    def require_role_of(self, entry: Entry, least: Role) -> None:
        """Refuse an undo or redo without the role that the command took, which is `least` or more.

        Whoever has ended their fight has no role left, but may take that back.
        """
        if entry.body.by_gm or (entry.body.replay and entry.body.replay.was_gm):
            least = max(least, Role.FIGHT_GM)
        if not (least is Role.FIGHT_GM and entry.body.gm == self.user):
            self.require(least)

    def may_fix(self, entry: Entry, replay: Replay) -> bool:
        """Whether they may correct it: as its GM, or as its author if no GM has corrected it."""
        return entry.user == replay.user == self.user or self._is_gm_of(entry)

    @property
    def may_change_secrecy(self) -> bool:
        """Whether they may make a past roll secret or open."""
        return self.is_gm

    def may_use_all_of(self, user: str) -> bool:
        """Whether they may use all that user's sheets and macros, even those not in play."""
        return user == self.user or self.is_server_gm

    # The party

    @property
    def may_use_party(self) -> bool:
        """Whether they may open others' heroes, roll for them and change them, with no fight."""
        return self.is_server_gm

    def may_heal_companions(self, *, has_hero: bool) -> bool:
        """It takes a hero of the same game. `require_may_change` sees that they only heal."""
        return has_hero or self.is_server_gm

    # Stored data

    @property
    def may_set_gm_role(self) -> bool:
        return self.role is Role.MANAGER

    def require_may_set(self, *, here: bool, is_set_by_server: bool) -> None:
        """Refuse a setting that is not theirs to change.

        A fight's GM may only set, for that fight, what the server's GMs have left open.
        """
        self.require(Role.FIGHT_GM)
        if not self.is_server_gm and (is_set_by_server or not here):
            raise Refusal(say("set_by_server" if is_set_by_server else "only_here"))

    def require_may_change(
        self, changes: Iterable[Change], *, writes_back: bool, heals: Callable[[Change], bool]
    ) -> None:
        """Refuse changes to others' documents, settings and tables, unless by a server's GM.

        It is the last check before anything is stored. Any change to the fight passes, and with
        `writes_back` so do sheets, which then only get their fighters' lasting values. So does a
        change to a companion's sheet that `heals` and does nothing else, and one to the channel's
        game while the server's GMs have chosen none.
        """
        if self.is_server_gm:
            return
        for change in changes:
            if change.kind == CHANNEL_GAME.name:
                if any(map(_is_settled, filter(None, (change.before, change.after)))):
                    raise Refusal(say("set_by_server"))
                continue
            if change.kind in (SETTINGS.name, TABLE.name, GAME_FILE.name):
                self.require(Role.SERVER_GM)
            is_the_fights = change.kind == FIGHT.name or (writes_back and change.kind == SHEET.name)
            if not (is_the_fights or change.key.partition("/")[0] == self.user or heals(change)):
                raise Refusal(say("not_your_sheet"))

    def _is_gm_of(self, entry: Entry) -> bool:
        return self.is_server_gm or (self.fight is not None and self.fight == entry.fight)


def _is_settled(choice: Stored) -> bool:
    return msgspec.json.decode(choice.body, type=ChannelGame).is_settled


_NEEDS = {
    Role.FIGHT_GM: "only_gm",
    Role.SERVER_GM: "only_server_gm",
    Role.MANAGER: "only_manager",
}
