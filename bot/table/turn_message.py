"""Announce a turn, with all that its player needs to play it by thumb."""

from collections import Counter

from bot.table.actors import presence_of
from bot.table.fight import AnyFight, AnyFighter, say
from bot.table.game import AnyGame
from bot.table.offers import MOST_CHOICES, Offer, action
from bot.table.play import Play
from bot.table.rules import ChannelRules
from bot.wording import Audience, Joined, Value, Veiled

MOST_REMINDERS = 4


def whose_turn(game: AnyGame, fight: AnyFight) -> Value:
    if fight.turn is None:
        return say("turn.nobody" if fight.round else "turn.setup")
    part = game.slot_name(fight.turn) if fight.turn.part else ""
    if (fighter := fight.active) is None:
        return part
    named = Joined((say("turn.of", who=fighter), part), " · ")
    return Veiled(named, fighter.presence, say("turn.of_gm"))


def announce_turn(play: Play, game: AnyGame, fight: AnyFight) -> None:
    turn = whose_turn(game, fight)
    play.report.lead(say("turn.headline", round=fight.round, turn=turn), "neutral")
    called = game.called(play.rules, fight, fight.turn) if fight.turn else []
    play.report.pings[:] = dict.fromkeys(f.player for f in called if f.player and not f.hidden)
    tell_turn(play, game, fight)


def tell_turn(play: Play, game: AnyGame, fight: AnyFight) -> None:
    report, fighter = play.report, fight.active
    report.fact(round=fight.round)
    _remind_of_questions(play, game, fight)
    if fight.turn is None:
        return
    if fighter:
        report.fact(fighter.presence, turn=fighter.name)
    if fight.turn.part:
        report.fact(phase=fight.turn.part)
    with report.only_for(presence_of(fighter)):
        report.offer(*(attack_offers(game, play.rules, fight, fighter) if fighter else ()))
        report.offer(*game.turn_offers(play, fight, fight.turn))
    report.offer(end_turn_offer("end" if fighter else "end_phase"))


def _remind_of_questions(play: Play, game: AnyGame, fight: AnyFight) -> None:
    """The oldest few. They are counted by audience, so that a hidden one crowds out no other."""
    told: Counter[Audience] = Counter()
    for question in fight.questions:
        audience = presence_of(fight.fighter(question.fighter))
        told[audience] += 1
        if told[audience] <= MOST_REMINDERS:
            play.report.warn(game.describe_question(fight, question), audience=audience)
        elif told[audience] == MOST_REMINDERS + 1:
            play.report.add(say("more_questions"), audience=audience)


def end_turn_offer(label: str = "end") -> Offer:
    return Offer(say(f"turn.{label}"), action("fight next"), this_turn=True)


def standing_enemies(
    game: AnyGame, rules: ChannelRules, fight: AnyFight, fighter: AnyFighter
) -> list[AnyFighter]:
    """Those that a public menu may offer."""
    visible = [enemy for enemy in fight.enemies_of(fighter) if not enemy.hidden]
    return [enemy for enemy in visible if not game.status(rules, enemy.stats).is_down]


def attack_offers(
    game: AnyGame, rules: ChannelRules, fight: AnyFight, fighter: AnyFighter
) -> list[Offer]:
    """The last target as a button, and all standing enemies as a menu."""
    if game.status(rules, fighter.stats).is_down:
        return []
    enemies = standing_enemies(game, rules, fight, fighter)
    attacks = [(enemy, attack) for enemy in enemies if (attack := game.attack(fighter, enemy))]
    offers = [
        Offer(say("turn.attack", who=enemy), attack, style="main", this_turn=True)
        for enemy, attack in attacks
        if enemy.id == fighter.last_target or len(attacks) == 1
    ]
    if len(attacks) > 1:
        choices = tuple(attacks[:MOST_CHOICES])
        offers.append(Offer(say("turn.choose"), choices=choices, this_turn=True))
    return offers
