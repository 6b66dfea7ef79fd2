"""Makes up commands from their declarations: mostly plausible, now and then absurd."""

import re
from contextlib import suppress

from bot.arguments import Arguments, Word
from bot.arguments.kinds import Decimal, DiceText, Number, Several
from bot.arguments.params import ParamRole, params_of
from bot.combat.fields import Family
from bot.gamefiles.arguments import Doing
from bot.wording import Refusal
from bot.wording.render import TextRenderer
from grammar.command import quote

ABSURD = [
    *("0", "-1", "+999", "-999", "99999", "1000000", "9" * 40, "1e9", "nan", "0,5", "²", "٣", "１"),
    *('""', '"', "„", ":", "::", "a:", ".", ",", "/", "1,,2", "0/0", "#", "\\", "`", "{x}", "%s"),
    *("@everyone", "<@1>", "\x00", "\u202e", "İß", "🎲", "x" * 300, "'; --", "+=99999", "-=99999"),
    *("0d6", "1d0", "1d1!", "1000d1000", "1d6-99", "1d6/0", "99999*99999", "1d6*1000000", "z99"),
]
DICE_PARTS = [
    *("1d20", "2W6", "d%", "4dF", "100d6", "d", "7", "0", "999999", "+", "-", "*", "/", "(", ")"),
    *("kh", "kl1", "dl2", "!", "!!", "e6", "r1", "ro<3", "rr", "mi2", "ma", ">=", "<", "=", "f1"),
    *(
        " adv",
        " vs ",
        "3x ",
        "#",
        ";",
        "[Feuer]",
        ",",
        "{",
        "}",
        "hieb",
        "max(",
        "floor(",
        " ",
        "%",
    ),
]
PLAIN = ["b2", "c3", "d4", "a1", "e5", "n", "an", "aus", "2", "5", "1w6+2", "8x8", "Gift", "pia"]


class Typist:
    def __init__(self, registry, rng):
        self.registry, self.rng = registry, rng
        self.names = []
        #: Lines that were accepted or stand in the help; changing one reaches deeper than guessing.
        self.known = {name: self._examples(each) for name, each in registry.commands.items()}

    def _examples(self, command):
        example = TextRenderer("de").markdown(command.help("example"))
        return re.findall(rf"`/{command.name} ([^`]*)`", example)

    def learn(self, line):
        try:
            command, text = self.registry.resolve(line)
        except Refusal:  # A sentence, which names no command.
            return
        self.known[command.name] = [*self.known[command.name][-30:], text]

    def line(self, name, game):
        rng, command = self.rng, self.registry.commands[name]
        if name in ("do", "odds") and game.id not in self.registry.games:
            return f"/{'odds do' if name == 'odds' else 'do'} {self._doing(game)}"
        if name == "odds":
            rolling = [each.name for each in self.registry.commands.values() if each.prepare]
            return "/odds " + self.line(rng.choice(rolling or ["roll"]), game)[1:]
        params = params_of(command.arguments)
        own = [each for each in params if each not in params_of(Arguments)]
        if self.known[name] and rng.random() < 0.6:
            words = re.findall(r'(?:"[^"]*"|\S)+', rng.choice(self.known[name]))
            words = [self._varied(word) for word in words if rng.random() < 0.9]
        else:
            wanted = (p for p in own if p.role in (ParamRole.POSITIONAL, ParamRole.WORDS))
            words = [self._word(each, game) for each in wanted if rng.random() < 0.8]
        if name.endswith(" set") and name.startswith(("fight", "char")) and rng.random() < 0.7:
            words = [self.name() * (name == "fight set"), self.field(game)]
        extra = rng.sample(own, min(len(own), rng.choice((0, 0, 1, 1, 2, 4))))
        if command.prepare or rng.random() < 0.1:
            extra += [each for each in (Arguments.targets, Arguments.actor) if rng.random() < 0.6]
        extra += [each for each in params_of(Arguments) if rng.random() < 0.05]
        taken = {word.partition(":")[0] for word in words}
        words += [self._word(each, game) for each in extra if not taken & set(each.names)]
        return f"/{name} {' '.join(words)}"

    def _doing(self, game):
        """`/do` declares none of a game file's words, so they come from its definition."""
        rng, definition = self.rng, game.definition
        actions = definition.usable_actions
        action = rng.choice(rng.choice((actions, [e for e in actions if e.role == "attack"])))
        examples = [each for each in definition.examples if action.name.matches(each.split()[0])]
        words = [
            each for each in rng.choice([*examples, action.name.key]).split() if ":" not in each
        ]
        for each in rng.sample(
            [*action.inputs.values()], min(len(action.inputs), rng.randint(0, 2))
        ):
            words.append(f"{each.name.typed[0]}:{self.value(each.kind)}")
        if action.target != "nobody":
            words += [f"ziel:{self.name()}" for _ in range(1 + 2 * action.has_several_targets)]
        words += [self._word(each, game) for each in params_of(Doing) if rng.random() < 0.06]
        words += [word for word in (f"als:{self.name()}", "erzwingen") if rng.random() < 0.4]
        return " ".join(words)

    def _varied(self, word):
        key, colon, _ = word.partition(":")
        if key in ("ziel", "als", "target", "as"):
            return f"{key}:{self.name()}"
        if not colon and re.fullmatch(r"[A-Z][a-z]+|[a-z]\d", word) and self.rng.random() < 0.5:
            return self.name()  # An example's fighter is not in this fight.
        if self.rng.random() < 0.05:
            return (key + colon if colon else "") + self.rng.choice(ABSURD)
        if self.rng.random() < 0.2:
            return re.sub(r"\d+", lambda _: str(self.rng.choice((0, 1, 2, 6, 12, 20, 99))), word)
        return word

    def _word(self, param, game):
        rng, key = self.rng, self.rng.choice(param.names)
        if param in (Arguments.targets, Arguments.actor):
            return f"{key}:{self.name()}"
        if param is Arguments.faces:
            return f"{key}:{','.join(rng.choices(('1', '1', '6', '6', '3', '20'), k=4))}"
        match param.role:
            case ParamRole.FLAG:
                return key
            case ParamRole.OPTION:
                return f"{key}:{self.value(param.kind)}"
            case ParamRole.MODIFIERS:
                return f"{rng.choice((1, -2, 4, -7, 30, -999, 999)):+}"
            case ParamRole.REST:
                return self.dice()
            case ParamRole.WORDS if rng.random() < 0.5:
                return f"{self.name()} {rng.choice(('3', '40', '2w6', '99999', 'c4', 'nord'))}"
            case ParamRole.LEFTOVERS:
                return self.field(game)
        return self.value(param.kind)

    def name(self):
        return quote(self.rng.choice(self.names or ["Ork"]))

    def dice(self):
        return "".join(self.rng.choices(DICE_PARTS, k=self.rng.choice((1, 2, 3, 5, 8, 40))))

    def field(self, game):
        field = self.rng.choice(game.sheet.fields)
        key = self.rng.choice(field.names.split())
        if isinstance(field, Family):
            key += "." + self.rng.choice([*field.get(game.sheet.stats()), "ct", "kopf", "x"])
        return f"{key}:{self.value(field.kind)}"

    def value(self, kind):
        rng = self.rng
        if rng.random() < 0.06:
            return rng.choice(ABSURD)
        if isinstance(kind, Number | Decimal):
            usual = min(max(rng.randint(0, 14), kind.low), kind.high)
            return str(rng.choice((usual, usual, usual, kind.low, kind.high)))
        if isinstance(kind, Several):
            count = rng.randint(1, min(kind.most, 4))
            return kind.separator.join(self.value(kind.each) for _ in range(count))
        if isinstance(kind, DiceText):
            return rng.choice(("1w6+2", "2d10", "0", "1d6-9", "1000d1000", "1d6*1000000", "1d2!"))
        if kind.choices:
            return quote(rng.choice(kind.choices))
        for guess in rng.choices([*PLAIN, *self.names * 3], k=5):
            with suppress(Refusal):
                kind.read(Word(guess))
                return quote(guess)
        return rng.choice(PLAIN)
