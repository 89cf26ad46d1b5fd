"""Fact-check pages: their ClaimReview markup, and their article."""

import json
from collections.abc import Iterator

import lxml.html
from lxml.etree import ParserError
from lxml.html import HtmlElement

from evidence import politifact
from evidence.importing import claimreview
from evidence.importing.rows import Row, row

_FURNITURE = "//script|//style|//nav|//aside|//footer|//figure|//*[contains(@class, 'o-pick')]"
_ARTICLES = (
    "//article[contains(@class, 'm-textblock')]",  # PolitiFact's.
    "//*[@itemprop='articleBody' or @itemprop='reviewBody']",
    "//article",
    "//main",
)
_BLOCKS = ("p", "li", "div", "h2", "h3", "h4", "br", "tr")


def read_page(markup: str) -> Iterator[Row]:
    page = _parsed(markup)
    reviews = [_microdata(scope) for scope in page.xpath("//*[contains(@itemtype, 'ClaimReview')]")]
    for number, script in enumerate(page.xpath("//script[contains(@type, 'ld+json')]/text()"), 1):
        try:
            reviews += claimreview.reviews(json.loads(script, strict=False))
        except ValueError, RecursionError:
            if "ClaimReview" in script:
                yield Row(f"JSON-LD block {number}", "it is not valid JSON")
    about_page = {
        "url": page.xpath("string(//link[@rel='canonical']/@href)"),
        "publisher": page.xpath("string(//meta[@property='og:site_name']/@content)"),
        "published": page.xpath("string(//meta[@property='article:published_time']/@content)"),
        # An article that rules on several claims is not the evidence for any one of them.
        "text": article(markup) if len(reviews) == 1 else "",
    }
    for number, review in enumerate(reviews, 1):
        given = {name: value for name, value in claimreview.fields(review).items() if value}
        yield row(f"review {number}", about_page | given)


def article(markup: str) -> str:
    """The page's article, with a paragraph on each line: empty, if it marks none."""
    page = _parsed(markup)
    for element in page.xpath(_FURNITURE):
        element.drop_tree()
    for element in page.iter():
        element.text = element.text and element.text.replace("\n", " ")
        element.tail = (element.tail or "").replace("\n", " ")
    for block in page.iter(*_BLOCKS):
        block.text, block.tail = f"\n{block.text or ''}", f"\n{block.tail}"
    found: list[HtmlElement] = next(filter(None, map(page.xpath, _ARTICLES)), [])
    return politifact.clean(max((element.text_content() for element in found), key=len, default=""))


def _parsed(markup: str) -> HtmlElement:
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    printable = markup.translate(dict.fromkeys({*range(32), 0xFFFE, 0xFFFF} - {9, 10}, " "))
    try:
        return lxml.html.document_fromstring(printable.encode(errors="replace"), parser)
    except ParserError:  # It is empty.
        return lxml.html.Element("html")


def _microdata(scope: HtmlElement) -> claimreview.Thing:
    """An `itemscope`, in the shape that JSON-LD would give it."""
    thing: claimreview.Thing = {"@type": scope.get("itemtype")}
    for element in scope.xpath(".//*[@itemprop]"):
        if element.xpath("ancestor::*[@itemscope][1]") == [scope]:
            stated = next(filter(None, map(element.get, ("content", "datetime"))), None)
            link = element.get("href") if element.get("itemprop") == "url" else None
            nested = "itemscope" in element.attrib
            value = _microdata(element) if nested else stated or link or element.text_content()
            thing.setdefault(element.get("itemprop"), value)
    return thing
