"""`/gm`: who is a GM, and what players see and may do."""

from bot.arguments import SWITCH, WORD, Arguments, positional, required, words
from bot.commands.book import book, say
from bot.commands.fight.names import fighter_names, take_names
from bot.commands.house_rules import Scoped, settings_to_change, store_setting
from bot.framework import Access, CommandContext
from bot.framework.channel import mentioned
from bot.framework.settings import GM_ROLE, LANGUAGE, TYPED_DICE
from bot.wording import Mention, Refusal, commas


class Role(Arguments):
    role = positional("rolle role", WORD)


class Language(Scoped):
    language = positional("sprache language", WORD)


class TypedDice(Scoped):
    allowed = positional("zustand state", WORD, help="state")


class Numbers(Arguments):
    state = positional("zustand state", SWITCH)
    fighters = words("wer who")


class Handover(Arguments):
    successor = required("an to", WORD)


@book.command("gm role", Role, access=Access.SERVER_GM, private=True, fixable=False)
def set_role(ctx: CommandContext, args: Role) -> None:
    if not ctx.speaker.manages_server:
        raise Refusal(say("gm.role_needs_manager"))
    values = settings_to_change(ctx, here=False).values
    if args.role is None:
        role = values.get(GM_ROLE.key)
    elif args.role.text in SWITCH and not SWITCH.read(args.role):
        role = None
        values.pop(GM_ROLE.key, None)
    else:
        role = values[GM_ROLE.key] = mentioned(args.role, ctx.speaker, role=True)
    named = say("gm.role", role=Mention(role, is_role=True)) if role else say("gm.no_role")
    ctx.report.lead(named)


@book.command("gm language", Language, access=Access.GM, private=True, fixable=False)
def set_language(ctx: CommandContext, args: Language) -> None:
    if args.language is None and not args.reset:
        raise Refusal(say("gm.choose", expected=LANGUAGE.kind.expected()))
    store_setting(ctx, LANGUAGE, args.language, here=args.here)


@book.command("gm dice", TypedDice, access=Access.GM, private=True, fixable=False)
def allow_typed_dice(ctx: CommandContext, args: TypedDice) -> None:
    if args.allowed is None and not args.reset:
        raise Refusal(say("gm.choose", expected=SWITCH.expected()))
    store_setting(ctx, TYPED_DICE, args.allowed, here=args.here)


set_language.suggests(lambda ctx: ["de", "en", "auto"])
allow_typed_dice.suggests(lambda ctx: SWITCH.choices)


@book.command("gm numbers", Numbers, access=Access.GM, private=True, fixable=False)
def show_numbers(ctx: CommandContext, args: Numbers) -> None:
    _, fight = ctx.any_fight(even_paused=True)
    if args.state is None:
        raise Refusal(say("gm.choose", expected=SWITCH.expected()))
    named = take_names(ctx, fight, args.fighters)
    if not named:
        fight.numbers_shown = args.state
    for fighter in named or fight.fighters:
        fighter.numbers_shown = args.state
    who = commas(named) if named else say("gm.all_opponents")
    ctx.report.lead(say("gm.numbers_shown" if args.state else "gm.numbers_hidden", who=who))


show_numbers.suggests(fighter_names)


@book.command("gm handover", Handover, access=Access.GM, fixable=False, always_public=True)
def hand_over(ctx: CommandContext, args: Handover) -> None:
    _, fight = ctx.any_fight(even_paused=True)
    fight.gm = mentioned(args.successor, ctx.speaker)
    ctx.report.lead(say("gm.handed_over", gm=Mention(fight.gm)))
    ctx.report.pings.append(fight.gm)
