"""What the engine tells a frontend beside the answer itself."""


def test_a_press_names_the_controls_that_it_used_up(table):
    turn = table("/fight start generic", "/fight add Ork anzahl:2 lp:9 ini:5", "/fight next")
    press = turn.button("Zug beenden")
    assert table(press).spent == [press.token]


def test_a_repeatable_button_uses_up_nothing(table):
    assert not table(table("/roll 1W6").button("Noch einmal")).spent


def test_the_servers_language_beats_the_users(table):
    channel = table.request().channel
    assert table.run(table.engine.language(channel, "de")) == "de"
    table("/gm language en")
    assert table.run(table.engine.language(channel, "de")) == "en"


def test_the_channels_last_fought_in_are_those_of_the_logs_last_minute(table):
    for now, channel in ((100, "long ago"), (1000, "lately")):
        table.engine._clock = lambda now=now: now
        table("/fight start generic", channel=channel)
    table("/roll 1W6", channel="no fight")
    assert [each.id for each in table.run(table.engine.last_fought_in(60))] == ["lately"]
