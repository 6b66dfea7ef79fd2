"""What `/help` says of a word or a question that is the name of no page."""

from collections.abc import Sequence

from bot.arguments import Arguments, Word, fold, not_found
from bot.arguments.names import nearest
from bot.combat.buttons import MOST_CHOICES
from bot.combat.game import AnyGame
from bot.combat.rules import Rule
from bot.commands.game.contents import entries_of_file
from bot.commands.help import glossary
from bot.commands.help.glossary import Entry
from bot.commands.help.questions import (
    asks_about_own_dice,
    asks_for_first_steps,
    command_asked_about,
    key_words,
)
from bot.commands.help.topics import (
    belongs_to_a_game,
    explain_command,
    explain_group,
    explain_rule,
    offer_topics,
    show_overview,
)
from bot.commands.house_rules import rule_heading
from bot.commands.wording import say
from bot.framework.commands import AnyCommand
from bot.framework.shared_command_context import SharedCommandContext
from bot.wording import Refusal, Value, commas

MOST_RULES_IN_FULL = 2
MOST_RULES_LISTED = 5
MOST_THINGS_IN_FULL = 3
MOST_WAYS_TO_TYPE = 3
SHORTEST_SEARCH = 2


def search_or_answer(ctx: SharedCommandContext, text: str) -> None:
    """What is not found as it stands may be a question."""
    try:
        _search(ctx, text)
    except Refusal:
        if asks_for_first_steps(text):
            show_overview(ctx)
        elif asks_about_own_dice(text):
            _search(ctx, Arguments.faces.names[0])
        elif not _answer(ctx, text):
            raise


def _answer(ctx: SharedCommandContext, question: str) -> bool:
    registry = ctx.registry
    name = command_asked_about(registry, question)
    if name in registry.commands:
        explain_command(ctx, registry.commands[name])
        return True
    words = [word for word in key_words(question) if not registry.names.meaning(word)]
    everything = glossary.entries_of(registry, ctx.rules)
    if term := next((word for word in words if glossary.named(everything, word)), None):
        _search(ctx, term)
    elif name:
        explain_group(ctx, name)
    elif term := next((word for word in words if len(word) > 4 and _rules_on(ctx, word)[0]), None):
        _search(ctx, term)
    return bool(term or name)


def entries_in_play(ctx: SharedCommandContext, topic: str) -> list[Entry]:
    """Where a file is played, its `probe` goes before another game's command of that name."""
    meant = ctx.registry.names.meaning(topic)
    if topic in ctx.registry.games or (meant and not belongs_to_a_game(ctx, meant.split()[0])):
        return []
    game, word = _game_and_word(ctx, topic)
    return glossary.named(entries_of_file(ctx, game), word)


def _search(ctx: SharedCommandContext, text: str) -> None:
    """Explain what bears this name. What only mentions it is listed below."""
    registry, wanted = ctx.registry, fold(text)
    game, word = _game_and_word(ctx, text)
    everything = [*entries_of_file(ctx, game), *glossary.entries_of(registry, ctx.rules)]
    entries = glossary.named(everything, word)
    is_explained = any(entry.meaning for entry in entries)
    titled, mentioning = _rules_on(ctx, word, within_words=not is_explained)
    if not entries and not titled and len(wanted) >= SHORTEST_SEARCH:
        entries = glossary.related(everything, word)
    commands = [each for each in registry.commands.values() if _mentions(each, wanted)]
    if not (entries or titled or mentioning or commands):
        names = [name for entry in everything for name in entry.names]
        guess = nearest(word, all_topics(ctx)) or nearest(word, names, most_edits=2)
        if guess:
            raise not_found(Word(text), [guess], say("what.topic"))
        raise Refusal(say("help.nothing", word=text))
    others = explain_entries(ctx, entries, game)
    in_full = titled if not entries and len(titled) <= MOST_RULES_IN_FULL else []
    for rule in in_full:
        explain_rule(ctx, rule)
    if not in_full and 0 < len(closest := titled or mentioning) <= MOST_RULES_IN_FULL:
        ctx.report.fact(rule=closest[-1].id, on=ctx.rules.on(closest[-1]))
    rules = [rule for rule in (*titled, *mentioning) if rule not in in_full]
    package = game.title.package if game and game.id in registry.games else None
    rules.sort(key=lambda rule: rule.say.package != package)
    rows = [(rule_heading(rule), rule.id) for rule in rules]
    if rows:
        ctx.report.section()
        ctx.report.lead(say("help.found", word=word))
        for row, _ in rows[: MOST_RULES_LISTED if entries else MOST_CHOICES]:
            ctx.report.add(row)
    named_above = {name for entry in entries for name in entry.commands}
    if commands := [each for each in commands if each.name not in named_above]:
        names_of = commas(say("help.name", name=each.name) for each in commands[:MOST_CHOICES])
        ctx.report.add(say("help.in_commands", word=word, names=names_of))
    if others or rows:
        offer_topics(ctx, say("help.choose"), [*others, *rows])


def _game_and_word(ctx: SharedCommandContext, text: str) -> tuple[AnyGame | None, str]:
    """The game that `/help dsa finte` names, or else the fight's, the channel's or the sheet's."""
    first, _, word = text.partition(" ")
    if word and (named := ctx.games.get(first.lower())):
        return named, word
    fight = ctx.fight.stored
    if fight and not fight.paused:
        return ctx.games.of(fight), text
    played = ctx.sheets.active() or fight
    return ctx.games.chosen() or (ctx.games.of(played) if played else None), text


def _rules_on(
    ctx: SharedCommandContext, word: str, *, within_words: bool = True
) -> tuple[list[Rule], list[Rule]]:
    """The rules with the word in their title, and the others with it in their text."""

    def holds(rule: Rule, part: str) -> bool:
        texts = glossary.in_all_languages(rule.help(part))
        return any(glossary.mentions(text, word, within_words=within_words) for text in texts)

    rules = ctx.registry.rules.values() if len(fold(word)) >= SHORTEST_SEARCH else ()
    titled = [rule for rule in rules if holds(rule, "title")]
    return titled, [rule for rule in rules if rule not in titled and holds(rule, "text")]


def explain_entries(
    ctx: SharedCommandContext, entries: Sequence[Entry], game: AnyGame | None
) -> list[tuple[Value, str]]:
    """A section a thing, and only the game's own if it has some. Returns a menu of the rest."""
    things: dict[tuple[AnyGame | None, str], list[Entry]] = {}
    for entry in sorted(entries, key=lambda each: each.meaning is None):
        things.setdefault((entry.game, ctx.plain(entry.title)), []).append(entry)
    own = [key for key in things if game and key[0] is game]
    shown = (own or list(things))[:MOST_THINGS_IN_FULL]
    others: list[tuple[Value, str]] = []
    for (of_game, title), ways in things.items():
        heading = say("help.in_game", name=title, game=of_game.title) if of_game else title
        if (of_game, title) not in shown:
            others.append((heading, f"{of_game.id} {title}" if of_game else title))
            continue
        ctx.report.section()
        ctx.report.lead(heading)
        lines = [line for way in ways[:MOST_WAYS_TO_TYPE] for line in glossary.usage_lines(way)]
        for line in filter(None, dict.fromkeys([ways[0].meaning, *lines])):
            ctx.report.add(line)
    return others


def _mentions(subject: AnyCommand, wanted: str) -> bool:
    """Whether `wanted` is the verb of the command, or a word of its summary."""
    summaries = " ".join(glossary.in_all_languages(subject.help("summary")))
    return wanted in map(fold, (*subject.name.split()[1:], *summaries.split()))


def all_topics(ctx: SharedCommandContext) -> list[str]:
    return [*ctx.registry.top_names, *ctx.games.ids(), *ctx.registry.rules]
