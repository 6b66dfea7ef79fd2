"""Running a command: finding it in a line, binding its arguments, and calling it."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from bot.arguments import Arguments
from bot.arguments.binding import bind, check_comment, signature_of
from bot.arguments.targets import BareTargets
from bot.arguments.vocabulary import Vocabulary
from bot.combat import fog
from bot.combat.secrecy import who_sees
from bot.framework.commands import A, AnyCommand, Command
from bot.framework.restated import Restated, point_out, restated_in
from bot.framework.rewording import Rewording
from bot.framework.settings import TYPED_DICE
from bot.framework.shared_command_context import SharedCommandContext, new_context
from bot.framework.slots import Slots
from bot.framework.wording import say
from bot.store.log import Replay
from bot.wording import EVERYONE, GM_ONLY, Audience, Refusal


def bind_arguments(ctx: SharedCommandContext, command: Command[Any, A], texts: Sequence[str]) -> A:
    """The arguments in `texts`, if the speaker may use the command at all."""
    ctx.rights.require(command.role)
    if command.rewrite:
        texts = [command.rewrite(ctx, text) for text in texts]
    declared = command.arguments_in(ctx) if command.arguments_in else command.arguments
    known, targets = _vocabulary(ctx, command, " ".join(texts)), None
    if command.bare_targets_except and known.fighters:
        targets = BareTargets(known.fighters, [*signature_of(declared).by_name, *known.reserved])
    args = bind(declared, texts, targets, ctx.macro, known)
    if command.fixable and not (command.private or command.always_public or command.reads_only):
        check_comment(args, texts[-1])
    return args


def _vocabulary(ctx: SharedCommandContext, command: AnyCommand, text: str) -> Vocabulary:
    own_words, weapons = command.bare_targets_except, command.weapons
    return Vocabulary(
        fighters=ctx.fighters.names(),
        sheets=lambda: (sheet.name for sheet in ctx.sheets.all()),
        own_words=partial(own_words, ctx) if own_words else tuple,
        weapons=partial(weapons, ctx) if weapons else tuple,
        keys=command.keys(ctx, text) if command.keys else {},
        plus_is_harder=ctx.registry.plugin_of(command).plus_is_harder,
    )


def with_arguments(
    ctx: SharedCommandContext, texts: Sequence[str], args: Arguments
) -> SharedCommandContext:
    """A fresh context of the same invocation."""
    return new_context(ctx.channel, ctx.registry, ctx.invocation, texts, args)


def run_command(ctx: SharedCommandContext, command: AnyCommand) -> SharedCommandContext:
    """Run it with the arguments of `ctx`, and give the context to reply from."""
    args, report, speaker = ctx.args, ctx.report, ctx.speaker
    ctx.rights.require_may_type(args, typed_dice_allowed=ctx.rules.get(TYPED_DICE))
    if args.secret or args.blind:
        if command.always_public:
            raise Refusal(say("always_public"))
        report.secrecy = GM_ONLY if args.blind else Audience.of(speaker.id)
        report.secrecy_notice = say("blind" if args.blind else "secret", name=speaker.name)
    report.private = command.private
    if command.fixable and not command.reads_only:
        author = (speaker.id, speaker.name, ctx.rights.is_gm)
        ctx.followup.replay = Replay(command.name, list(ctx.texts), *author)
    rerun: SharedCommandContext | None = command.run(ctx, args)
    if restated := restated_modifier(ctx, command):
        point_out(ctx, restated)
    if ctx.fighters.aimed:
        actor, target = ctx.fighters.aimed
        actor.last_target = target.id
        is_seen = report.secrecy & who_sees(actor, target) == EVERYONE
        actor.secret_target = None if is_seen else target.id
    if not command.reads_only and (fight := ctx.channel.fight):
        fog.update(rerun or ctx, ctx.games.of(fight), fight)
    return rerun or ctx


def restated_modifier(ctx: SharedCommandContext, command: AnyCommand) -> Restated | None:
    """In what was typed last for a check: the command's own text, or that of a `/fix`."""
    modifiers = signature_of(type(ctx.args)).modifiers
    if ctx.is_press or not (command.prepare and modifiers and ctx.args.typed(modifiers.attribute)):
        return None
    if ctx.report.parties.actor is None:  # With no sheet, the number may be the whole bonus.
        return None
    earlier = bind_arguments(ctx, command, ctx.texts[:-1]) if ctx.texts[1:] else type(ctx.args)()
    return restated_in(ctx.args, earlier, ctx.text, ctx.registry.plugin_of(command).aliases.worth)


def find_command(ctx: SharedCommandContext, line: str) -> tuple[AnyCommand, str]:
    """As `Registry.resolve`, in the game of the fight, the speaker's character or the channel."""
    if not ctx.registry.names.depends_on_game(line):
        return ctx.registry.resolve(line)
    game = ctx.game_id_for_words()
    if game and game not in ctx.games.known:  # A file's `/attack` is `/do attack`.
        return ctx.registry.resolve(f"do {line.lstrip().lstrip('/!')}")
    return ctx.registry.resolve(line, game)


def meant_line(ctx: SharedCommandContext, line: str) -> str:
    """The command that `line` means if it is a sentence, and else `line`."""
    binds = partial(_binds, ctx)
    slots = Slots(ctx, ctx.registry, binds)
    return Rewording(ctx.registry.names, slots, partial(find_command, ctx), binds).meant_by(line)


def _binds(ctx: SharedCommandContext, command: AnyCommand, text: str) -> bool:
    try:
        bind_arguments(ctx, command, [text])
    except Refusal:
        return False
    return True


def run_line(unbound: SharedCommandContext, line: str) -> SharedCommandContext:
    """Find the line's command, bind it and run it."""
    return run_text(unbound, *find_command(unbound, line))


def run_text(unbound: SharedCommandContext, command: AnyCommand, text: str) -> SharedCommandContext:
    """Bind what followed the command's name, and run it."""
    args = bind_arguments(unbound, command, [text])
    return run_command(with_arguments(unbound, [text], args), command)
