"""What the engine tells a frontend beside the answer itself."""


def test_a_press_names_the_controls_that_it_used_up(play):
    turn = play("/fight start generic", "/fight add Ork anzahl:2 lp:9 ini:5", "/fight next")
    press = turn.button("Zug beenden")
    assert play(press).spent == [press.token, turn.button("Mehr").token]


def test_a_repeatable_button_uses_up_nothing(play):
    assert not play(play("/roll 1W6").button("Noch einmal")).spent


def test_the_servers_language_beats_the_users(play):
    channel = play.request().channel
    assert play.run(play.engine.language(channel, "de")) == "de"
    play("/gm language en")
    assert play.run(play.engine.language(channel, "de")) == "en"


def test_the_channels_last_fought_in_are_those_of_the_logs_last_minute(play):
    for now, channel in ((100, "long ago"), (1000, "lately")):
        play.engine._clock = lambda now=now: now
        play("/fight start generic", channel=channel)
    play("/roll 1W6", channel="no fight")
    assert [each.id for each in play.run(play.engine.last_fought_in(60))] == ["lately"]
