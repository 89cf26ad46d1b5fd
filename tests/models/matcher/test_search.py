import pytest

from evidence.archive import Archive
from models.matcher.search import Search
from support import fact_check, result


def nearest(home, checks, said):
    (archive := Archive(home)).add(checks)
    return Search(archive, "cpu").nearest_checks(said, 1)[0]


@pytest.mark.parametrize("speaker", ["Ana Oskett", "Bram Tolliver"])
def test_of_two_like_fact_checks_the_speakers_own_comes_first(home, speaker):
    checks = [fact_check(speaker=name, url="") for name in ("Ana Oskett", "Bram Tolliver")]
    assert nearest(home, checks, result(speaker=speaker)).speaker == speaker


@pytest.mark.parametrize("subject", ["Rents", "Burglaries"])
def test_the_sentences_before_say_what_a_vague_one_is_about(home, subject):
    checks = [fact_check(f"{name} rose by 9 percent.") for name in ("Rents", "Burglaries")]
    said = result(text="They rose by 9 percent.", context=(f"{subject} worry everyone here.",))
    assert nearest(home, checks, said).claim.startswith(subject)
