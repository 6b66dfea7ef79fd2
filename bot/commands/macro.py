"""`/macro`: dice values with a name, each user's own."""

from bot.arguments import NAME, WORD, Arguments, Word, pick, required, rest
from bot.calls import Call
from bot.calls.desk import owned_key
from bot.calls.kinds import MACRO, Macro
from bot.commands.book import book, say
from bot.commands.limits import MOST_MACROS, check_room
from bot.dice import is_macro_name, parse_value
from bot.wording import Refusal


class Definition(Arguments):
    macro = required("name", NAME)
    expression = rest("würfel dice")


class Naming(Arguments):
    macro = required("name", WORD)


def macro_names(call: Call) -> list[str]:
    return [macro.name for macro in call.desk.owned(MACRO, call.speaker.id).values()]


@book.command("macro set", Definition, private=True, fixable=False)
def set_macro(call: Call, args: Definition) -> None:
    is_option = any(
        args.macro.lower() in flag.names for flag in (Arguments.secret, Arguments.blind)
    )
    if is_option or not is_macro_name(args.macro):
        raise Refusal(say("macro.bad_name", name=args.macro))
    if not args.expression:
        raise Refusal(say("roll.what"))
    key = owned_key(call.speaker.id, args.macro)
    check_room(call, MACRO, key, MOST_MACROS)
    # Stored as typed, so that it follows the macros it is built from; parsing finds a circle.
    call.desk.put(MACRO, key, Macro(args.macro, args.expression))
    parse_value(args.expression, call.macro)
    call.report.lead(say("macro.saved", name=args.macro), "success")
    call.report.add(say("macro.use", name=args.macro, dice=args.expression))


@book.command("macro list", Arguments, private=True, reads_only=True)
def list_macros(call: Call, args: Arguments) -> None:
    macros = call.desk.owned(MACRO, call.speaker.id).values()
    call.report.lead(say("macro.count", count=len(macros)) if macros else say("macro.none"))
    for macro in macros:
        call.report.add(say("macro.row", name=macro.name, dice=macro.dice))
    call.report.fact(macros={macro.name: macro.dice for macro in macros})


@book.command("macro delete", Naming, private=True, fixable=False)
def delete_macro(call: Call, args: Naming) -> None:
    name = _own_macro(call, args.macro)
    call.desk.put(MACRO, owned_key(call.speaker.id, name), None)
    call.report.lead(say("deleted", name=name))


def _own_macro(call: Call, word: Word) -> str:
    return pick(word, ((name, name) for name in macro_names(call)), say("what.macro"))


delete_macro.suggests(macro_names)
