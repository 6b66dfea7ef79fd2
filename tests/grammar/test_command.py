import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grammar.command import QUOTES, QuoteError, parse_line, quote

seeded = settings(derandomize=True, max_examples=300, deadline=None, database=None)
awkward = st.text(st.sampled_from(list(' \n\t"„“#:+-/.,aä1²')) | st.characters(), max_size=30)


def pairs(text):
    return [(word.key, word.text) for word in parse_line(text).words]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("14 dk:h konfusion:2h,1n", [(None, "14"), ("dk", "h"), ("konfusion", "2h,1n")]),
        ("d4 KSR-6 AC/10", [(None, "d4"), (None, "KSR-6"), (None, "AC/10")]),
        ('„Ork 3“ ziel:"Der Alte"', [(None, "Ork 3"), ("ziel", "Der Alte")]),
        ("file:C:\\Helden\\a.xml", [("file", "C:\\Helden\\a.xml")]),
        ('waffe."Schwere Axt":+7', [("waffe.Schwere Axt", "+7")]),
        ("Al'Anfa\n6#4d6", [(None, "Al'Anfa"), (None, "6#4d6")]),
    ],
)
def test_it_splits_on_spaces_and_quotes_only(text, expected):
    assert pairs(text) == expected


def test_anything_goes_in_a_comment():
    line = parse_line('14 # sagt "hallo dk:h')
    assert (len(line.words), line.comment) == (1, 'sagt "hallo dk:h')


@pytest.mark.parametrize("text", ['"Ork', 'ziel:"Ork', 'Or"k'])
def test_an_open_quote_is_an_error(text):
    with pytest.raises(QuoteError):
        parse_line(text)


@seeded
@given(awkward)
def test_any_text_splits_into_words_that_read_back_or_has_a_bad_quote(text):
    try:
        words = parse_line(text).words
    except QuoteError:
        assert set(text) & set(QUOTES)
    else:
        assert pairs(" ".join(word.typed for word in words)) == pairs(text)


@seeded
@given(awkward.filter(lambda name: name and not set(name) & set(QUOTES)))
def test_a_quoted_name_reads_back_as_itself(name):
    assert pairs(quote(name)) == [(None, name)]
