import subprocess
from itertools import islice

import pytest

from evidence import politifact
from evidence.archive import Archive
from records.errors import BadInput, DownloadFailed
from support import fact_check


def test_adding_again_changes_nothing_and_a_new_rating_replaces_the_old(home):
    archive = Archive(home)
    assert archive.add([fact_check()]) == 1
    contents = archive.contents()
    assert (archive.add([fact_check()]), archive.contents()) == (0, contents)
    assert archive.add([fact_check(rating="true")]) == 1
    assert [archive[item.number].rating for item in archive.contents()] == ["true"]


def test_a_bare_copy_does_not_erase_the_article(home):
    archive = Archive(home)
    archive.add([fact_check(text="The article.")])
    bare = fact_check('"Rents rose by 9 percent"', url="http://www.checks.example/1/", speaker=None)
    archive.add([bare])
    assert (len(archive), archive[1].text, archive[1].speaker) == (
        1,
        "The article.",
        "Ilse Brannock",
    )


def test_an_import_that_fails_adds_nothing(home):
    def checks():
        yield fact_check()
        raise BadInput

    with pytest.raises(BadInput):
        Archive(home).add(checks())
    assert len(Archive(home)) == 0


def test_only_the_folder_of_articles_is_checked_out(tmp_path, monkeypatch):
    monkeypatch.setenv("DEBATE_MONITOR_CACHE", str(tmp_path / "cache"))
    (folder := tmp_path / "origin" / politifact.FOLDER).mkdir(parents=True)
    (folder / "1.json").write_text("{}")
    (tmp_path / "origin" / "large.bin").write_text("unwanted")
    git = ["git", "-C", tmp_path / "origin", "-c", "user.name=t", "-c", "user.email=t@example.org"]
    for step in (["init"], ["add", "."], ["commit", "-m", "Articles"]):
        subprocess.run([*git, *step], check=True, capture_output=True)
    commit = subprocess.check_output([*git, "rev-parse", "HEAD"], text=True).strip()

    with pytest.raises(DownloadFailed, match="DEBATE_MONITOR_MIRROR"):
        politifact.checkout((tmp_path / "missing").as_uri(), commit)
    articles = politifact.checkout((tmp_path / "origin").as_uri(), commit)
    assert [path.name for path in articles.iterdir()] == ["1.json"]
    assert not list((tmp_path / "cache").rglob("large.bin"))


@pytest.mark.mirror
def test_real_articles_are_dated_linked_and_clean():
    checks = [check for _, check in islice(politifact.articles(), 500)]
    assert len(checks) == 500
    assert all(c.url.startswith("https://www.politifact.com/factchecks/") for c in checks)
    assert all(2007 <= c.published.year <= 2021 for c in checks)
    assert not any("Featured Fact-check" in c.text for c in checks)
