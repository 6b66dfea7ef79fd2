import random

import pytest


@pytest.fixture
def fight(play):
    play("/fight start generic", "/fight add Ork hp:200 ini:5")
    play("/fight join Pia hp:20 ini:9", by="pia")
    return play


def hp(play, name="Ork"):
    return play(f"/fight status {name}")["hp"]


class TestUndo:
    def test_it_goes_sixty_deep_across_a_restart(self, fight):
        fight(*["/fight hit Ork 1"] * 60)
        fight.restart()
        fight(*["/undo"] * 60)
        assert hp(fight) == 200
        fight.restart()
        fight(*["/redo"] * 60)
        assert hp(fight) == 140

    def test_a_new_step_ends_redo_but_a_mere_roll_does_not(self, fight):
        fight("/fight hit Ork 1", "/undo", "/roll 1d6", "/redo", "/undo", "/fight hit Ork 2")
        assert "nichts wiederherzustellen" in fight.refused("/redo")

    def test_it_is_public_even_when_asked_to_be_secret(self, fight):
        said = fight("/fight hit Ork 1", "/undo geheim")
        assert not said.private and "1 Schaden für Ork" in said.public

    def test_a_player_undoes_only_their_own_last_command(self, fight):
        fight("/fight hit Pia 2", "/undo", "/redo", by="pia")
        fight("/fight hit Ork 1")
        assert "stammt von gm" in fight.refused("/undo", by="pia")

    def test_a_player_does_not_redo_what_the_gm_undid(self, fight):
        fight("/fight hit Pia 2", by="pia")
        fight("/undo")
        assert "nur sie" in fight.refused("/redo", by="pia")

    def test_starting_a_fight_gives_no_say_over_earlier_steps(self, play):
        play("/macro set hieb 1d6")
        play("/fight start generic", "/undo", by="pia")
        assert "stammt von gm" in play.refused("/undo", by="pia")

    def test_it_brings_back_a_deleted_sheet(self, play):
        play("/char new generic Mara hp:7", "/char delete Mara", "/undo", by="pia")
        assert play("/char show", by="pia")["hp"] == 7

    def test_it_never_reverts_what_happened_in_another_channel(self, play):
        play("/char new generic Mara hp:7", "/char set hp:8")
        play("/char use Mara", "/char set hp:9", channel="other")
        assert "Bogen „Mara“" in play.refused("/undo")
        play("/undo", channel="other")
        assert play("/undo", "/char show")["hp"] == 7


class TestFix:
    def test_a_forgotten_modifier_keeps_the_dice(self, play):
        first = play("/roll 10d100 Angriff")
        fixed = play("/fix +2")
        assert fixed.dice == first.dice and fixed["total"] == first["total"] + 2
        assert f"Vorher: 🎲 {first['total']}" in fixed.public and "Angriff" in fixed.public
        assert "Noch einmal" not in fixed.buttons

    def test_only_what_is_new_is_rolled_and_a_detour_buys_no_new_roll(self, play):
        first = play("/roll 5d1000")
        assert play("/fix 7d1000").dice[:5] == first.dice
        assert play("/fix 1d6", "/fix 5d1000").dice == first.dice

    def test_typed_dice_can_be_retyped_but_not_laid_over_rolled_ones(self, play):
        assert play("/roll 1d20 wurf:3", "/fix +1")["total"] == 4
        assert play("/fix wurf:13")["total"] == 14
        rolled = play("/roll 1d1000")["total"]
        assert play("/fix wurf:1000")["total"] == rolled != 1000

    def test_it_replaces_the_step_so_one_undo_takes_back_the_whole(self, fight):
        fight("/fight hit Ork 1d6 wurf:4", "/fix +2", "/fix +1")
        assert hp(fight) == 193
        fight("/undo")
        assert hp(fight) == 200

    def test_a_refused_fix_leaves_the_original(self, fight):
        fight("/fight hit Ork 5")
        fight.refused("/fix Niemand 3")
        assert hp(fight) == 195
        assert fight("/fix 7")["hp"] == 193

    def test_it_is_refused_after_a_later_step(self, fight):
        fight("/roll 1d20", by="pia")
        fight("/fight hit Ork 1")
        assert "Seit /roll" in fight.refused("/fix +1", by="pia")

    def test_the_gm_fixes_anyones_command_with_that_users_macros_and_has_the_last_word(self, play):
        play("/macro set hieb 1d6+4", "/roll hieb wurf:2", by="pia")
        assert "keinen Befehl von dir" in play.refused("/fix +1", by="max")
        assert play("/fix +1")["total"] == 7
        assert "schon korrigiert" in play.refused("/fix +5", by="pia")


def any_command(chance):
    who, n = chance.choice(["Ork", "o1", "o2", "Pia", "Elf"]), chance.randint(1, 9)
    return chance.choice(
        [
            *("/fight start generic", "/fight end", "/fight pause", "/fight resume"),
            *("/fight next", "/fight next", "/fight next", "/fight delay", "/fight join"),
            *(f"/fight add {who} hp:{n}", f"/fight add Ork count:2 hp:{n} hidden"),
            *(f"/fight hit {who} {n}d6", f"/fight heal {who} {n}", f"/fight remove {who}"),
            *(
                f"/fight effect {who} Gift rounds:{n % 3 + 1} damage:1d4",
                f"/fight control {who} max",
            ),
            *(f"/fight set {who} ini:{n}", "/fight save Lager", "/fight load Lager"),
            *(f"/char new generic {who} hp:{n}", f"/char set hp:{n}", f"/char delete {who}"),
            *(f"/char set name:{who}", f"/macro set m{n} {n}d6", "/gm set typed-dice off"),
            *("/gm numbers on", "/gm handover pia", f"/fix +{n}", "/undo", "/undo", "/redo"),
        ]
    )


@pytest.mark.parametrize("seed", range(8))
def test_any_run_of_commands_undone_restores_every_earlier_state_exactly(play, seed):
    """`states` is the model: one entry a step that stands."""
    chance, states, undone = random.Random(seed), [play.documents()], []
    for line in ["/fight start generic", *(any_command(chance) for _ in range(130))]:
        by = chance.choice(["gm", "gm", "pia"])
        runs_the_fight = any(b'"gm":"pia"' in body for *_, body in states[-1])
        # Such an undo may pass over the steps of others, and has a test of its own.
        said = play.send(line, by="gm" if runs_the_fight and line == "/undo" else by)
        now = play.documents()
        if said.ok and line == "/undo":
            undone.append(states.pop())
        elif said.ok and line == "/redo":
            states.append(undone.pop())
        elif said.ok:
            (steps,) = play.query("SELECT count(*) FROM steps WHERE NOT undone")[0]
            if line.startswith("/fix"):
                del states[steps + 1 :]
                states[steps:] = [now]
            elif now != states[-1]:
                states.append(now)
        assert now == states[-1], line
    assert len(states) > 10
    for earlier in reversed(states[:-1]):
        play("/undo")
        assert play.documents() == earlier
    assert "nichts zurückzunehmen" in play.refused("/undo")
