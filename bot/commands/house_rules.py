"""`/gm rule` and `/gm set`: a server's or a channel's own version of the rules."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from bot.arguments import SWITCH, WORD, Arguments, Word, flag, fold, leftovers, pick, positional
from bot.arguments.kinds import localised
from bot.combat.rules import Rule, Setting, Settings
from bot.commands.wording import say
from bot.framework import command
from bot.framework.document_kinds import SETTINGS
from bot.framework.shared_command_context import SharedCommandContext
from bot.wording import Refusal, Value, commas


class Scoped(Arguments):
    here = flag("hier here kanal channel")
    reset = flag("standard default reset")


class Switching(Scoped):
    # First, so that it may stand on either side of the rule, which takes any word.
    state = positional("zustand state", SWITCH)
    rule = positional("regel rule", WORD)


class Changing(Scoped):
    setting_and_value = leftovers("einstellung+wert setting+value")


def settings_to_change(
    ctx: SharedCommandContext, *, here: bool, is_set_by_server: bool
) -> Settings:
    """The server's or the channel's; for one who only runs the fight, the fight's."""
    ctx.rights.require_may_set(here=here, is_set_by_server=is_set_by_server)
    if not ctx.rights.is_server_gm:
        return _of_the_fight(ctx)
    key = ctx.channel.id if here else ""
    settings = ctx.documents.get(SETTINGS, key) or Settings()
    ctx.documents.put(SETTINGS, key, settings)
    return settings


def _of_the_fight(ctx: SharedCommandContext) -> Settings:
    fight = ctx.fight.stored
    return fight.settings if fight else Settings()


def scope(ctx: SharedCommandContext, *, here: bool) -> Value:
    if not ctx.rights.is_server_gm:
        return say("gm.in_fight")
    return say("gm.in_channel" if here else "gm.on_server")


def rule_heading(rule: Rule) -> Value:
    return say("help.rule", id=rule.id, title=rule.help("title"))


def switch_state(ctx: SharedCommandContext, rule: Rule) -> Value:
    if rule.switch is None:
        return say("gm.no_switch")
    state = "gm.is_on" if ctx.rules.on(rule) else "gm.is_off"
    return say(state, switch=rule.switch)


@command("gm rule", Switching, private=True, fixable=False)
def switch_rule(ctx: SharedCommandContext, args: Switching) -> None:
    if args.rule is None:
        if args.state is not None or args.reset:
            raise Refusal(say("gm.which_rule"))
        _list_differences(ctx)
        return
    rule = ctx.registry.rule(args.rule)
    if args.state is None and not args.reset:
        ctx.report.lead(rule_heading(rule))
        ctx.report.add(switch_state(ctx, rule))
        return
    if rule.switch is None:
        raise Refusal(say("gm.cannot_switch", id=rule.id), args.rule)
    is_set = ctx.channel.server_rules().is_switched(rule)
    switches = settings_to_change(ctx, here=args.here, is_set_by_server=is_set).switches
    if args.state is None:
        switches.pop(rule.switch, None)
        _of_the_fight(ctx).switches.pop(rule.switch, None)
    else:
        switches[rule.switch] = args.state
    key = {None: "gm.reset", True: "gm.on", False: "gm.off"}[args.state]
    ctx.report.lead(say(key, name=rule_heading(rule), scope=scope(ctx, here=args.here)), "success")
    rules = ctx.registry.rules.values()
    if others := [each for each in rules if each.switch == rule.switch and each is not rule]:
        ctx.report.add(say("gm.shared_switch", rules=commas(others)))
    is_on = ctx.channel.rules().on(rule)
    if args.state not in (None, is_on):
        ctx.report.warn(say("gm.channel_differs"))
    ctx.report.fact(on=is_on)


@switch_rule.suggests
def _switches(ctx: SharedCommandContext) -> list[str]:
    rules = ctx.registry.rules.values()
    return [] if ctx.text else [rule.id for rule in rules if rule.switch]


def _list_differences(ctx: SharedCommandContext) -> None:
    rules, registry = ctx.rules, ctx.registry
    off = [rule for rule in registry.rules.values() if not rules.on(rule)]
    changed = [each for each in registry.settings.values() if rules.peek(each) != each.default]
    tables = [name for name in registry.tables if rules.own_table(name)]
    ctx.report.lead(say("gm.differences" if off or changed or tables else "gm.all_default"))
    for rule in off:
        ctx.report.add(say("gm.off_row", id=rule.id, title=rule.help("title")))
    for setting in changed:
        ctx.report.add(setting_row(ctx, setting))
    for name in tables:
        ctx.report.add(say("gm.table_row", name=name))
    ctx.report.fact(off=[rule.id for rule in off], settings=[each.key for each in changed])


def setting_row(ctx: SharedCommandContext, setting: Setting[Any]) -> Value:
    is_assumed = setting.assumed and not ctx.rules.is_set(setting)
    return say(
        "gm.assumed_row" if is_assumed else "gm.setting_row",
        name=localised(setting.names),
        title=setting.help("title"),
        value=setting.shown(ctx.rules.peek(setting)),
    )


def explain_setting(ctx: SharedCommandContext, setting: Setting[Any]) -> None:
    ctx.report.add(setting_row(ctx, setting))
    ctx.report.add(setting.help("text"))
    expected, default = setting.kind.expected(), setting.shown(setting.default)
    ctx.report.add(say("gm.setting_takes", expected=expected, default=default))


@command("gm set", Changing, private=True, fixable=False)
def change_setting(ctx: SharedCommandContext, args: Changing) -> None:
    words = list(args.setting_and_value)
    if not words:
        _list_settings(ctx, "")
        return
    if len(words) > 1 and fold(words[0].text) in ctx.registry.games:
        words[:2] = [_with_game(words[0].text, words[1])]
    if (key := words[0].key) is not None:
        words[:1] = [replace(words[0], text=key), words[0]]
    if len(words) == 1 and fold(words[0].text) in ctx.registry.games:
        _list_settings(ctx, f"{fold(words[0].text)}.")
        return
    if len(words) > 2:
        raise Refusal(say("gm.one_setting"), words[2])
    setting = _setting_named(ctx, words[0])
    if len(words) == 1 and not args.reset:
        ctx.report.lead(setting.help("title"))
        explain_setting(ctx, setting)
        return
    store_setting(ctx, setting, words[1] if words[1:] else None, here=args.here)


def _with_game(game: str, word: Word) -> Word:
    """`pf con 12` and `pf con:12` mean `pf.con`."""
    if word.key:
        return replace(word, key=f"{game}.{word.key}")
    return replace(word, text=f"{game}.{word.text}")


def _setting_named(ctx: SharedCommandContext, word: Word) -> Setting[Any]:
    """Its game may be left out where only one has a setting of that name."""
    named = [(name, each) for each in ctx.registry.settings.values() for name in each.names]
    short = [pair for pair in named if fold(pair[0].partition(".")[2]) == fold(word.text)]
    if len({each.key for _, each in short}) == 1:
        return short[0][1]
    return pick(word, named, say("what.setting"))


def store_setting(
    ctx: SharedCommandContext, setting: Setting[Any], word: Word | None, *, here: bool
) -> None:
    """With no `word` it goes back to its default."""
    is_set, name = ctx.channel.server_rules().is_set(setting), setting.help("title")
    values = settings_to_change(ctx, here=here, is_set_by_server=is_set).values
    if word is None:
        values.pop(setting.key, None)
        _of_the_fight(ctx).values.pop(setting.key, None)
        ctx.report.lead(say("gm.reset", name=name, scope=scope(ctx, here=here)), "success")
        return
    value = setting.kind.read(word)
    values[setting.key] = word.text
    shown = setting.shown(value)
    ctx.report.lead(say("gm.set", name=name, value=shown, scope=scope(ctx, here=here)), "success")
    ctx.report.add(setting.help("text"))
    if ctx.channel.rules().peek(setting) != value:
        ctx.report.warn(say("gm.channel_differs"))


def _list_settings(ctx: SharedCommandContext, prefix: str) -> None:
    """Without a game's prefix, those of no game: all of them would fill several screens."""
    ctx.report.lead(say("gm.settings"))
    for key, setting in ctx.registry.settings.items():
        if key.startswith(prefix) and (prefix or "." not in key):
            ctx.report.add(setting_row(ctx, setting))
    games = sorted({key.split(".")[0] for key in ctx.registry.settings if "." in key})
    ctx.report.add(say("gm.more_settings", games=commas(games)))


@change_setting.suggests
def _settings_then_values(ctx: SharedCommandContext) -> Iterator[str]:
    for setting in ctx.registry.settings.values():
        if not ctx.text:
            yield ctx.plain(localised(setting.names))
        elif fold(ctx.text) in map(fold, setting.names):
            yield from setting.kind.choices
