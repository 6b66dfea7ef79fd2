"""`/gm rule` and `/gm set`: a server's or a channel's own version of the rules."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from bot.arguments import SWITCH, WORD, Arguments, Word, flag, fold, leftovers, pick, positional
from bot.arguments.kinds import localised
from bot.calls import Access, Call
from bot.calls.kinds import SETTINGS
from bot.calls.settings import LANGUAGE, TYPED_DICE
from bot.commands.book import book, say
from bot.table.rules import Rule, Setting, Settings
from bot.wording import Refusal, Value, commas

book.settings += [LANGUAGE, TYPED_DICE]


class Scoped(Arguments):
    here = flag("hier here kanal channel")
    reset = flag("standard default reset")


class Switching(Scoped):
    # First, so that it may stand on either side of the rule, which takes any word.
    state = positional("zustand state", SWITCH)
    rule = positional("regel rule", WORD)


class Changing(Scoped):
    setting_and_value = leftovers("einstellung+wert setting+value")


def settings_to_change(call: Call, *, here: bool) -> Settings:
    """A fight's GM may change its channel, but not the whole server."""
    call.require(Access.GM)
    if not here and not call.room.is_server_gm(call.speaker):
        raise Refusal(say("gm.only_here"))
    key = call.room.channel.id if here else ""
    settings = call.desk.get(SETTINGS, key) or Settings()
    call.desk.put(SETTINGS, key, settings)
    return settings


def scope(*, here: bool) -> Value:
    return say("gm.in_channel" if here else "gm.on_server")


def switch_state(call: Call, rule: Rule) -> Value:
    if rule.switch is None:
        return say("gm.no_switch")
    state = "gm.is_on" if call.rules.on(rule) else "gm.is_off"
    return say(state, switch=rule.switch)


@book.command("gm rule", Switching, private=True, fixable=False)
def switch_rule(call: Call, args: Switching) -> None:
    if args.rule is None:
        if args.state is not None or args.reset:
            raise Refusal(say("gm.which_rule"))
        _list_differences(call)
        return
    rule = call.library.rule(args.rule)
    if args.state is None and not args.reset:
        call.report.lead(say("help.rule", id=rule.id, title=rule.help("title")))
        call.report.add(switch_state(call, rule))
        return
    if rule.switch is None:
        raise Refusal(say("gm.cannot_switch", id=rule.id), args.rule)
    switches = settings_to_change(call, here=args.here).switches
    if args.state is None:
        switches.pop(rule.switch, None)
    else:
        switches[rule.switch] = args.state
    if args.state is None:
        key = "gm.reset"
    elif args.state:
        key = "gm.on"
    else:
        key = "gm.off"
    name = say("help.rule", id=rule.id, title=rule.help("title"))
    call.report.lead(say(key, name=name, scope=scope(here=args.here)), "success")
    rules = call.library.rules.values()
    if others := [each for each in rules if each.switch == rule.switch and each is not rule]:
        call.report.add(say("gm.shared_switch", rules=commas(others)))
    is_on = call.room.read_rules().on(rule)
    if args.state not in (None, is_on):
        call.report.warn(say("gm.channel_differs"))
    call.report.fact(on=is_on)


@switch_rule.suggests
def _switches(call: Call) -> list[str]:
    rules = call.library.rules.values()
    return [] if call.typed_so_far else [rule.id for rule in rules if rule.switch]


def _list_differences(call: Call) -> None:
    rules, library = call.rules, call.library
    off = [rule for rule in library.rules.values() if not rules.on(rule)]
    changed = [each for each in library.settings.values() if rules.peek(each) != each.default]
    tables = [name for name in library.tables if rules.own_table(name)]
    call.report.lead(say("gm.differences" if off or changed or tables else "gm.all_default"))
    for rule in off:
        call.report.add(say("gm.off_row", id=rule.id, title=rule.help("title")))
    for setting in changed:
        call.report.add(setting_row(call, setting))
    for name in tables:
        call.report.add(say("gm.table_row", name=name))
    call.report.fact(off=[rule.id for rule in off], settings=[each.key for each in changed])


def setting_row(call: Call, setting: Setting[Any]) -> Value:
    is_assumed = setting.assumed and not call.rules.is_set(setting)
    return say(
        "gm.assumed_row" if is_assumed else "gm.setting_row",
        name=localised(setting.names),
        title=setting.help("title"),
        value=setting.shown(call.rules.peek(setting)),
    )


def explain_setting(call: Call, setting: Setting[Any]) -> None:
    call.report.add(setting_row(call, setting))
    call.report.add(setting.help("text"))
    expected, default = setting.kind.expected(), setting.shown(setting.default)
    call.report.add(say("gm.setting_takes", expected=expected, default=default))


@book.command("gm set", Changing, private=True, fixable=False)
def change_setting(call: Call, args: Changing) -> None:
    words = list(args.setting_and_value)
    if not words:
        _list_settings(call, "")
        return
    if len(words) > 1 and fold(words[0].text) in call.library.games:
        words[:2] = [_with_game(words[0].text, words[1])]
    if (key := words[0].key) is not None:
        words[:1] = [replace(words[0], text=key), words[0]]
    if len(words) == 1 and fold(words[0].text) in call.library.games:
        _list_settings(call, f"{fold(words[0].text)}.")
        return
    if len(words) > 2:
        raise Refusal(say("gm.one_setting"), words[2])
    setting = _setting_named(call, words[0])
    if len(words) == 1 and not args.reset:
        call.report.lead(setting.help("title"))
        explain_setting(call, setting)
        return
    store_setting(call, setting, words[1] if words[1:] else None, here=args.here)


def _with_game(game: str, word: Word) -> Word:
    """`pf con 12` and `pf con:12` mean `pf.con`."""
    if word.key:
        return replace(word, key=f"{game}.{word.key}")
    return replace(word, text=f"{game}.{word.text}")


def _setting_named(call: Call, word: Word) -> Setting[Any]:
    """Its game may be left out where only one has a setting of that name."""
    named = [(name, each) for each in call.library.settings.values() for name in each.names]
    short = [pair for pair in named if fold(pair[0].partition(".")[2]) == fold(word.text)]
    if len({each.key for _, each in short}) == 1:
        return short[0][1]
    return pick(word, named, say("what.setting"))


def store_setting(call: Call, setting: Setting[Any], word: Word | None, *, here: bool) -> None:
    """With no `word` it goes back to its default."""
    values, name = settings_to_change(call, here=here).values, setting.help("title")
    if word is None:
        values.pop(setting.key, None)
        call.report.lead(say("gm.reset", name=name, scope=scope(here=here)), "success")
        return
    value = setting.kind.read(word)
    values[setting.key] = word.text
    shown = setting.shown(value)
    call.report.lead(say("gm.set", name=name, value=shown, scope=scope(here=here)), "success")
    call.report.add(setting.help("text"))
    if call.room.read_rules().peek(setting) != value:
        call.report.warn(say("gm.channel_differs"))


def _list_settings(call: Call, prefix: str) -> None:
    """Without a game's prefix, those of no game: all of them would fill several screens."""
    call.report.lead(say("gm.settings"))
    for key, setting in call.library.settings.items():
        if key.startswith(prefix) and (prefix or "." not in key):
            call.report.add(setting_row(call, setting))
    games = sorted({key.split(".")[0] for key in call.library.settings if "." in key})
    call.report.add(say("gm.more_settings", games=commas(games)))


@change_setting.suggests
def _settings_then_values(call: Call) -> Iterator[str]:
    for setting in call.library.settings.values():
        if not call.typed_so_far:
            yield call.plain(localised(setting.names))
        elif fold(call.typed_so_far) in map(fold, setting.names):
            yield from setting.kind.choices
