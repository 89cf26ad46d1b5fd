"""schema.org's ClaimReview, in which any property may be missing, a list, or a nested thing."""

import html
from collections.abc import Iterator
from typing import Any

type Thing = dict[str, Any]


def reviews(document: object) -> Iterator[Thing]:
    """Every ClaimReview in a JSON-LD document, however it is wrapped."""
    waiting = [document]
    while waiting:
        node = waiting.pop()
        if isinstance(node, dict) and ("claimReviewed" in node or _is(node, "ClaimReview")):
            yield node
        elif isinstance(node, dict | list):
            waiting += reversed(node.values() if isinstance(node, dict) else node)


def fields(review: Thing) -> dict[str, str]:
    """The review's `author` checked the claim. The author of its `itemReviewed` made it."""
    author, rating = _first(review.get("author")), _first(review.get("reviewRating"))
    organisation = "" if _is(author, "Person") else _name(author)
    return {
        "url": _text(review, "url"),
        "claim": _text(review, "claimReviewed"),
        "speaker": _name(_property(_first(review.get("itemReviewed")), "author")),
        "rating": _text(rating, "alternateName") or _text(rating, "name"),
        "published": _text(review, "datePublished"),
        "publisher": organisation or _name(_first(review.get("publisher"))),
        "title": _text(review, "headline") or _text(review, "name"),
    }


def language(review: Thing) -> str:
    """As the review declares it, such as "en-US" or "English", or empty."""
    return _name(_first(review.get("inLanguage")))


def _first(value: object) -> object:
    return next(iter(value), None) if isinstance(value, list) else value


def _property(thing: object, name: str) -> object:
    return _first(thing.get(name)) if isinstance(thing, dict) else None


def _text(thing: object, name: str) -> str:
    value = _property(thing, name)
    value = _property(value, "@value") or value
    return html.unescape(value) if isinstance(value, str) else ""


def _name(thing: object) -> str:
    return thing if isinstance(thing, str) else _text(thing, "name")


def _is(thing: object, kind: str) -> bool:
    return isinstance(thing, dict) and kind in str(thing.get("@type"))
