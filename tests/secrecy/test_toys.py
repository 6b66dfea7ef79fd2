"""The twin worlds catch a command that leaks, and a rule need not think of secrecy to keep it."""

import pytest

from bot.arguments import Arguments
from bot.combat.buttons import Button, action, repeat
from bot.combat.report import Attachment
from bot.commands.fight.status import ShowStatus
from bot.engine.loader import load_registry
from bot.framework import Plugin, command
from bot.framework.registry import Registry
from bot.views.board_view import picture_of, sketch_of
from bot.wording import Joined, Viewer
from tests.secrecy.scenes import SCENES
from tests.secrecy.twins import leaks_of


def leaks_of_toy(rule, suggestions=None):
    """`rule` is given the context, the fight, the actor and the target."""

    @command("toy", Arguments)
    def toy(ctx, args):
        game, fight = ctx.fight.require_any()
        actor, target = ctx.fighters.require_actor(game), ctx.fighters.target(game)
        ctx.report.lead("Toy")
        rule(ctx, fight, actor, target)

    toy.suggests(suggestions)
    registry = Registry([*load_registry().plugins, Plugin(commands=[toy])])
    script = "/toy als:{me} ziel:{foe}"
    leaks, accepted = leaks_of(registry, "generic", SCENES["generic"], [script])
    assert "toy" in accepted
    return leaks


def test_a_rule_that_forgets_all_about_audiences_does_not_leak():
    def forgetful(ctx, fight, actor, target):
        report, life = ctx.report, target.stats.hit_points.now
        report.lead(Joined((actor, "hits", target)), "success")
        report.working(Joined((ctx.dice.die(20, "toy"), "against", life)))
        report.fact(life=life)
        for each in fight.fighters:
            report.add(Joined((each, "looks on")))
            report.offer(Button(each, action(ShowStatus, fighter=each)))
        choices = tuple((each, action(ShowStatus, fighter=each)) for each in fight.fighters)
        report.offer(Button("Look at", choices=choices))

    assert leaks_of_toy(forgetful) == {}


LEAKY_RULES = {
    "public text": lambda report, secret: report.add(secret),
    "facts": lambda report, secret: report.public_fact(secret=secret),
    "pings": lambda report, secret: report.ping(secret),
    "public buttons": lambda report, secret: report.offer(Button("Go", repeat(f"roll {secret}"))),
    "public files": lambda report, secret: report.attach(Attachment("toy", secret.encode())),
}


@pytest.mark.parametrize("part", LEAKY_RULES)
def test_a_toy_that_counts_the_hidden_or_tells_a_number_is_caught(part):
    def leaky(ctx, fight, actor, target):
        LEAKY_RULES[part](ctx.report, str(len(fight.fighters) + target.stats.hit_points.now))

    leaks = leaks_of_toy(leaky)
    assert part in leaks["hidden: toy"] and part in leaks["numbers: toy"]


def test_a_toy_that_suggests_the_hidden_is_caught():
    def everybody(ctx):
        return [each.name for each in ctx.fight.require_any()[1].fighters]

    assert "Lauerer" in leaks_of_toy(lambda *_: None, everybody)["hidden: toy"]


def test_a_toy_that_posts_the_map_of_the_gm_is_caught():
    def leaky(ctx, fight, actor, target):
        sketch = sketch_of(ctx.fight.require_any()[0], ctx.rules, fight, Viewer(is_gm=True))
        ctx.report.attach(Attachment("map.png", picture_of(sketch)))

    assert "public files" in leaks_of_toy(leaky)["hidden: toy"]


def test_a_toy_that_tells_of_a_hidden_actor_is_caught():
    def leaky(ctx, fight, actor, target):
        with ctx.report.acting(next(each for each in fight.fighters if each.owner)):
            ctx.report.add(actor.name)

    assert set(leaks_of_toy(leaky)) == {"unseen: toy", "named: toy"}
