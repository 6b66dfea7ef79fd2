"""`/party show`: every hero of the channel at a glance."""

from bot.arguments import Arguments
from bot.combat.buttons import Button, action
from bot.combat.health import health_of, status_of
from bot.commands.char.sheets import fighters_of
from bot.commands.party.browsing import Browsing
from bot.commands.party.journal import savings
from bot.commands.wording import say
from bot.framework import Role, command
from bot.framework.shared_command_context import SharedCommandContext
from bot.wording import Mention, Refusal, dots


@command("party show", Arguments, role=Role.SERVER_GM, private=True, reads_only=True)
def show(ctx: SharedCommandContext, args: Arguments) -> None:
    if not (heroes := ctx.party.members()):
        raise Refusal(say("party.empty"))
    report = ctx.report
    report.lead(say("party.heading", count=len(heroes)))
    for hero in heroes:
        sheet = hero.sheet
        fighter = next(iter(fighters_of(ctx, sheet, hero.owner)), hero.as_fighter())
        health = health_of(fighter, status_of(ctx.games.of(sheet), ctx.rules, fighter))
        state = dots((health, *(effect.name for effect in fighter.effects), *savings(ctx, sheet)))
        report.add(say("party.row", name=sheet.name, owner=Mention(hero.owner), state=state))
    report.fact(names=[hero.sheet.name for hero in heroes])
    sheets = tuple((e.sheet.name, action(Browsing, character=e.sheet.name)) for e in heroes)
    report.offer(Button(say("party.open"), choices=sheets, repeatable=True))
