from evidence.article import MAX_SENTENCES, reasoning
from evidence.politifact import clean

BODY = ["She said that rents fell.", "We asked the census.", "Rents rose.", "Experts agreed."]


def test_the_ruling_is_cut_at_its_heading():
    assert reasoning(" ".join(BODY) + "\nOur ruling\nShe was wrong. We rate it False.") == BODY


def test_a_ruling_without_a_heading_is_cut_too():
    assert reasoning(" ".join(BODY) + " We rate this claim Mostly False.") == BODY


def test_a_long_article_keeps_its_end():
    sentences = [f"Rents rose in year {number} as well." for number in range(300)]
    assert reasoning(" ".join(sentences)) == sentences[-MAX_SENTENCES:]


def test_cleaning_drops_the_featured_box_and_mends_broken_lines():
    box = "Featured Fact-check\nA. Person\nPigs fly.\nBy A. Writer • May 1, 2020"
    assert clean(f"It ran in the\nDaily Example\n.\n{box}\nRents rose.").split("\n") == [
        "It ran in the Daily Example .",
        "Rents rose.",
    ]
