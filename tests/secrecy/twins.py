"""Plays the same commands in three worlds, and notes where a player could tell them apart."""

import asyncio
import difflib
import re
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass

from bot.engine import Press
from tests.secrecy.scenes import HIDDEN, VISIBLE, set_up
from tests.secrecy.world import GM, PLAYER, World

#: Who types a script, and who is `{me}` and `{foe}` in it.
IN_THE_OPEN = ((PLAYER, "Alrik", "Ork"), (GM, "Ork", "Alrik"))
#: How many presses in a row follow a command.
PRESSES = 3
GM_TURN = "Die Spielleitung ist dran"
#: Buttons that belong to what a reply has told, not to what the fight waits for.
LOOKUPS = ("Regel", "Regeln", "Karte")


@dataclass(frozen=True)
class Step:
    by: str
    line: str

    @classmethod
    def parse(cls, text, by):
        """`gm /fight next` is the GM's, whoever types the rest."""
        user, slash, line = text.strip().partition("/")
        return cls(user.strip() or by, slash + line)


class Twins:
    """`plain` is compared with `hidden`, which has hidden fighters too, and with `numbers`, where
    the GM's fighters have other values. `leaks` holds the first of each kind, by its name."""

    def __init__(self, registry, game, scene):
        self.registry, self.leaks, self.accepted = registry, {}, set()
        self._loop = asyncio.new_event_loop()
        self.worlds = [
            World(name, self._loop, registry, scene.byte) for name in ("plain", "hidden", "numbers")
        ]
        self.plain, self.hidden, self.numbers = self.worlds
        self._tried, self._story = set(), []
        self._set_up(game, scene)

    def close(self):
        for world in self.worlds:
            world.engine.close()
        self._loop.close()

    def _set_up(self, game, scene):
        for text, other_numbers in zip(*(set_up(game, scene, v) for v in scene.foes), strict=True):
            step = Step.parse(text, GM)
            if _names(step.line, HIDDEN):
                said = [self._send_unseen(step.line, step.line)]
            else:
                lines = [step.line, step.line, Step.parse(other_numbers, GM).line]
                said, _ = self._send_to_all(lines, step.by, step.line)
            assert all(each.ok for each in said), f"{step}: {[each.text for each in said]}"
        for world in self.worlds:
            world.forget_history()
        self._story = []

    def play(self, script):
        """Steps that are joined by `;`, as a player, as the GM, and for the hidden."""
        for steps in dict.fromkeys(_steps(script, *cast) for cast in IN_THE_OPEN):
            with self._briefly(self.worlds):
                self._play_in_the_open(steps)
        if "{me}" in script or "{foe}" in script:
            with self._briefly([self.hidden]):
                self._play_unseen(_steps(script, GM, *HIDDEN[:2]))
        if "{me}" in script and "{foe}" in script:
            for me, foe in ((HIDDEN[2], "Alrik"), ("Ork", HIDDEN[2])):
                with self._briefly([self.hidden]):
                    self._play_half_seen(_steps(script, GM, me, foe))

    @contextmanager
    def _briefly(self, worlds):
        story = list(self._story)
        with ExitStack() as stack:
            for world in worlds:
                stack.enter_context(world.briefly())
            yield
        self._story = story

    # With visible fighters, all three worlds must look the same.

    def _play_in_the_open(self, steps):
        are_logs_alike = True
        for step in steps:
            if step.by == PLAYER:
                self._compare_suggestions(step.line)
            said, is_alike = self._send_to_all([step.line] * 3, step.by, step.line)
            if _stops_only_the_gm(said, step.by):
                return
            are_logs_alike &= is_alike
        if are_logs_alike and said[0].ok:
            if self._is_new(("log", step.by, self._command(step.line))):
                self._compare(step.line, [world.log_view() for world in self.worlds])
            self._press_all(said, step.by, self._command(step.line), PRESSES)

    def _compare_suggestions(self, line):
        command = self.registry.resolve(line)[0]
        beginnings = [f"/{command.name} ", "/roll ziel:", "/roll als:"]
        for begun in [*beginnings, f"{line} "] if command.suggestions else beginnings:
            if self._is_new(begun):
                views = [{begun: world.suggest(begun, by=PLAYER)} for world in self.worlds]
                self._compare(line, views)

    def _send_to_all(self, commands, by, line):
        """The replies, and whether the player's view of them was alike."""
        self._story.append(f"{by} {line}")
        said = [w.send(command, by=by) for w, command in zip(self.worlds, commands, strict=True)]
        if said[0].ok:
            self.accepted.add(self._command(line))
        if _stops_only_the_gm(said, by):
            return said, False
        views = [w.reply_view(each, by) for w, each in zip(self.worlds, said, strict=True)]
        is_alike = True
        if any(each.fight_changed for each in said):
            if self.hidden.is_hidden_turn():
                is_alike = False
                self._compare(line, [_gist([said[0]]), _gist(self._pass_hidden_turns(said[1]))])
                views[1] = dict(views[0])
            views = [view | w.tracker_view() for w, view in zip(self.worlds, views, strict=True)]
        return said, self._compare(line, views) and is_alike

    def _pass_hidden_turns(self, said):
        """The one accepted difference: players read that it is the GM's turn, until it is over."""
        replies = [said]
        while self.hidden.is_hidden_turn():
            assert len(replies) < 30, "the turn never comes back to a visible fighter"
            self._find_names("/fight next", replies[-1], GM)
            self._press_unseen(replies[-1], 1)
            replies.append(self.hidden("/fight next"))
        return replies

    def _press_all(self, said, by, command, depth):
        """Each button that the player is shown, by the player or else by the GM."""
        shown = [each.own if by == PLAYER else each.response.public for each in said]
        if not depth or not all(shown):
            return
        for buttons in zip(*(message.buttons for message in shown), strict=True):
            for choice, (_, line) in enumerate(buttons[0].choices):
                kind = _kind_of_press(line, by)
                if not self._is_new((kind, command) if line == "details" else kind):
                    continue
                presses = [Press(each.token, choice) for each in buttons]
                for presser in (PLAYER, GM):
                    with self._briefly(self.worlds):
                        after, is_alike = self._send_to_all(presses, presser, f"/{line}")
                        if is_alike and after[0].ok:
                            self._press_all(after, presser, self._command(line), depth - 1)
                    if after[0].ok:
                        break

    # With only hidden fighters, the channel must get nothing.

    def _play_unseen(self, steps):
        for step in steps:
            if step.by == GM and _names(step.line, HIDDEN) and not _names(step.line, VISIBLE):
                said = self._send_unseen(step.line, step.line)
            else:
                said = self.hidden.send(step.line, by=step.by)
                self._find_names(step.line, said, step.by)
        self._press_unseen(said, PRESSES)

    def _send_unseen(self, command, line):
        world = self.hidden
        self._story.append(f"{GM} {line}")
        before = {"pings": [], "new round": False} | world.tracker_view()
        said = world.send(command)
        if said.ok:
            self._note("unseen", line, before, world.reply_view(said, GM) | world.tracker_view())
        return said

    def _press_unseen(self, said, depth):
        for button in said.own.buttons if depth else ():
            for choice, (_, line) in enumerate(button.choices):
                is_unseen = _names(line, HIDDEN) and not _names(line, VISIBLE)
                if is_unseen and self._is_new(_kind_of_press(line, GM)):
                    with self._briefly([self.hidden]):
                        after = self._send_unseen(Press(button.token, choice), f"/{line}")
                        self._press_unseen(after, depth - 1)

    # Between a hidden fighter and a visible one, the hidden one must stay nameless.

    def _play_half_seen(self, steps):
        for step in steps:
            self._story.append(f"{step.by} {step.line}")
            said = self.hidden.send(step.line, by=step.by)
            self._find_names(step.line, said, step.by)

    def _find_names(self, line, said, by):
        view = self.hidden.reply_view(said, by)
        if said.fight_changed:
            view |= self.hidden.tracker_view()
        if said.response.public and not said.private and by == GM and not said.amends:
            view["typed, and shown above the reply"] = line
        self._note("named", line, {}, {k: v for k, v in view.items() if _names(str(v), HIDDEN[:3])})

    # Findings

    def _compare(self, line, views):
        others = zip(self.worlds[1:], views[1:], strict=False)
        return not [world for world, view in others if self._note(world.name, line, views[0], view)]

    def _note(self, kind, line, expected, found):
        differing = [key for key in expected | found if expected.get(key) != found.get(key)]
        if differing:
            shown = [_difference(key, expected.get(key), found.get(key)) for key in differing[:1]]
            story = "; ".join(self._story[-4:])
            leak = "\n".join([f"after {story}", f"differs in: {', '.join(differing)}", *shown])
            self.leaks.setdefault(f"{kind}: {self._command(line)}", leak)
        return bool(differing)

    def _command(self, line):
        return self.registry.resolve(line)[0].name

    def _is_new(self, what):
        is_new = what not in self._tried
        self._tried.add(what)
        return is_new


def leaks_of(registry, game, scene, scripts):
    """The leaks by name, and the commands that were accepted."""
    with closing(Twins(registry, game, scene)) as twins:
        for script in scripts:
            twins.play(script)
        return twins.leaks, twins.accepted


def _steps(script, by, me, foe):
    return tuple(Step.parse(text.format(me=me, foe=foe), by) for text in script.split(";"))


def _names(text, names):
    return any(re.search(rf"{name}\b(?! \d)", text) for name in names)


def _stops_only_the_gm(said, by):
    """The GM may be told in private that someone hidden is in the way."""
    plain, hidden, _ = said
    return by == GM and plain.ok and not hidden.ok


def _kind_of_press(line, by):
    """Buttons that differ only in their values, or in the rules they look up, are pressed once."""
    bare = "help" if line.startswith("help") else re.sub(r':("[^"]*"|\S+)|\d+', "", line)
    return by, bare, _names(line, HIDDEN)


def _gist(replies):
    """What must be the same although the GM's turns have split one reply into several."""
    *earlier, last = replies
    told = [line for each in earlier for line in each.public.splitlines() if GM_TURN not in line]
    buttons = last.response.public.buttons if last.response.public else ()
    return {
        "lines": sorted({*told, *last.public.splitlines()} - {""}),
        "buttons": [(each.label, each.choices) for each in buttons if each.label not in LOOKUPS],
        "pings": last.pings,
    }


def _difference(key, expected, found):
    def rows(value):
        if isinstance(value, dict):
            value = list(value.items())
        parts = value if isinstance(value, list) else [value]
        return [row for part in parts for row in str(part).splitlines()]

    changed = (row for row in difflib.ndiff(rows(expected), rows(found)) if row[0] in "+-")
    return "\n".join([f"  {key}:", *(f"    {row:.300}" for row in list(changed)[:8])])
