import csv
import io
import json
from contextlib import suppress
from datetime import date, datetime

import msgspec
import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from evidence.importing.files import read_fact_checks
from records.errors import (
    AmbiguousInput,
    BadInput,
    EmptyFile,
    MalformedRecord,
    UnknownForm,
    UnreadableFile,
)
from support import claim_review, fact_check

CHECK = fact_check("Café rents rose by 9 percent, “a record”.", rating="Four Fibs")
HEADER = ["Claim", "Speaker", "Verdict", "Date published", "Link", "Publisher"]
ROW = [CHECK.claim, CHECK.speaker, CHECK.rating, "June 1, 2026", CHECK.url, CHECK.publisher]
REVIEW = claim_review(CHECK)
reusing_files = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.fixture
def read(tmp_path):
    def read(content, publisher=None):
        (path := tmp_path / "checks").write_bytes(
            content.encode() if isinstance(content, str) else content
        )
        return [
            f"{place.partition(', ')[2]}: {check}" if isinstance(check, str) else check
            for place, check in read_fact_checks(path, publisher)
        ]

    return read


def table(*rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def workbook(*rows):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Notes on the next sheet"])
    sheet = book.create_sheet("Checks")
    for row in rows:
        sheet.append(row)
    book.save(saved)
    return saved.getvalue()


MICRODATA = f"""<div itemscope itemtype="http://schema.org/ClaimReview">
<time itemprop="datePublished" datetime="2026-06-01">Monday</time>
<a itemprop="url" href="{CHECK.url}">Link</a>
<p itemprop="itemReviewed" itemscope><span itemprop="author" itemscope>
<b itemprop="name">{CHECK.speaker}</b></span></p>
<p itemprop="author" itemscope><meta itemprop="name" content="{CHECK.publisher}"></p>
<q itemprop="claimReviewed">{CHECK.claim}</q>
<p itemprop="reviewRating" itemscope><i itemprop="alternateName">{CHECK.rating}</i></p></div>"""
FORMS = {
    "JSON Lines": msgspec.json.encode(CHECK) + b"\r\n\r\n",
    "CSV": table(HEADER, ROW),
    "CSV from Excel": table(["Our checks"], [], HEADER, [""] * 6, ROW, separator=";").encode(
        "cp1252"
    ),
    "Unicode text from Excel": table(HEADER, ROW, separator="\t").encode("utf-16"),
    "xlsx": workbook(["Our checks"], HEADER, [*ROW[:3], datetime(2026, 6, 1), *ROW[4:]]),
    "JSON-LD": json.dumps(REVIEW, indent=2),
    "JSON-LD graph": json.dumps({"@graph": [{"@type": "WebPage"}, REVIEW]}),
    "feed": json.dumps({"dataFeedElement": [{"item": None}, {"item": [REVIEW]}]}),
    "page": f'<html><script type="application/ld+json">[{json.dumps(REVIEW)}]</script></html>',
    "page with microdata": MICRODATA,
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_fact_check(read, form):
    assert read(FORMS[form]) == [CHECK]


def test_a_saved_page_gives_its_article_without_the_furniture(read):
    body = "<nav>Menu</nav><article><p>Rents <em>did</em>\nrise.</p><aside>Ad</aside><p>By 2%.</p>"
    assert read(FORMS["page"].replace("</html>", body))[0].text == "Rents did rise.\nBy 2%."


def test_each_skipped_row_is_reported_with_its_place_and_reason(read):
    rows = "claim,rating,date\nA,,2026-06-01\nB,false,June 2026\nC,D,false,2026-06-01"
    rows += "\nE,false,1 Jun 26"
    *skipped, kept = read(rows, publisher="Our desk")
    assert skipped == [
        "line 2: it has no rating in words",
        "line 3: 'June 2026' is not a whole date, such as 2024-03-01",
        "line 4: it has more cells than the header: is a quotation mark missing?",
    ]
    assert (kept.published, kept.publisher, kept.url) == (date(2026, 6, 1), "Our desk", "")


@pytest.mark.parametrize(("other", "month"), [("25/12/2025", 2), ("12/25/2025", 1)])
def test_the_other_dates_settle_the_order_of_day_and_month(read, other, month):
    first, _ = read(f"claim,rating,date\nA,false,01/02/2026\nB,true,{other}")
    assert first.published.month == month


@pytest.mark.parametrize(
    ("content", "error", "cause"),
    [
        ("claim,rating,date\nA,false,01/02/2026", AmbiguousInput, "day or the month first"),
        ("claim,rating\nA,false", UnknownForm, "date of publication"),
        ('claim,rating,date\n"A,false,2026-01-02', MalformedRecord, "line 2"),
        ("speaker,text\nAna,Hello", EmptyFile, "no fact-checks"),
        ("<html><p>Hello</p></html>", EmptyFile, "no fact-checks"),
        (FORMS["JSON-LD"][:-40], UnreadableFile, "cut short"),
        (FORMS["feed"][:-3], UnreadableFile, "cut short"),
        (FORMS["xlsx"][:-40], UnreadableFile, "damaged"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(read, content, error, cause):
    with pytest.raises(error, match=cause):
        read(content)


@reusing_files
@given(st.dates(date(1990, 1, 1), date(2040, 1, 1)))
def test_a_date_reads_the_same_however_it_is_spelt(read, day):
    spellings = "%Y-%m-%d|%Y/%m/%d|%B %d, %Y|%d %b %Y|%a, %d %B %Y|%Y-%m-%dT23:30:00-05:00"
    rows = [["A", "false", day.strftime(spelling)] for spelling in spellings.split("|")]
    assert {check.published for check in read(table(["claim", "rating", "date"], *rows))} == {day}


KEYS = st.sampled_from([*REVIEW, "name", "alternateName", "claim", "rating", "published"])
VALUES = st.recursive(
    st.none() | st.integers() | st.text(max_size=8) | st.just("2026-06-01"),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=4),
)


@reusing_files
@given(st.dictionaries(KEYS, VALUES).map(lambda odd: json.dumps(REVIEW | odd)) | st.binary())
def test_any_file_gives_rows_or_a_clear_error(read, content):
    with suppress(BadInput):
        assert all(isinstance(row, str) or row.claim.strip() for row in read(content))
