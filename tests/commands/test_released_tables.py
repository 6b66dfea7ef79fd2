"""A table that was downloaded from release 0.1.0 can still be uploaded."""

import csv
import io

import pytest

#: The last column of each table that has gained some since.
LAST_COLUMNS = {
    "dsa.armour": "half_be",
    "dsa.missiles": "alias",
    "dsa.talents": "piercing",
    "dsa.weapons": "alias",
    "mech.megamek": "shots",
    "mech.weapons": "infantry_dice",
}


def downloaded(play, name):
    return play(f"/gm table {name}").files[0].data


@pytest.mark.parametrize(("name", "last"), LAST_COLUMNS.items())
def test_the_columns_that_it_lacks_are_filled_in(play, name, last):
    whole = downloaded(play, name)
    rows = list(csv.reader(io.StringIO(whole.decode("utf-8-sig")), delimiter=";"))
    width, released = rows[0].index(last) + 1, io.StringIO()
    csv.writer(released, delimiter=";").writerows(row[:width] for row in rows)
    said = play(f"/gm table {name}", file=("old.csv", released.getvalue().encode()))
    assert rows[0][width] in said.text and downloaded(play, name) == whole
