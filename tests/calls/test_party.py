from bot.calls.room import Room
from bot.engine.job import new_call
from bot.engine.shelf import load_library


def party(table):
    request, library = table.request(), load_library()

    def names(db):
        call = new_call(Room(db, library, request.channel), library, request, 0, bytes)
        return [member.name for member in call.party(library.games["generic"])]

    return table.run(table.engine.store.read(names))


def test_the_party_is_who_sits_in_the_channel_and_in_a_fight_who_has_joined(table):
    table("/char new generic Ork")
    assert party(table) == ["Ork"]
    table("/char new generic Alrik", by="pia")
    table("/char new generic Jolande", by="tom")
    table("/char new generic Fremder", by="eva", channel="other")
    assert party(table) == ["Alrik", "Jolande"]
    table("/fight start generic", "/fight add Ork")
    table("/fight join", by="tom")
    assert party(table) == ["Jolande"]
