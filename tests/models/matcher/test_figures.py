import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.matcher.figures import figures

UNITS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen""".split()
TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()


def spelled(number):
    for size, name in [
        (10**9, "billion"),
        (10**6, "million"),
        (1000, "thousand"),
        (100, "hundred"),
    ]:
        if number >= size:
            rest = f" {spelled(number % size)}" if number % size else ""
            return f"{spelled(number // size)} {name}{rest}"
    if number < 20:
        return UNITS[number]
    return TENS[number // 10 - 2] + (f"-{UNITS[number % 10]}" if number % 10 else "")


@given(st.integers(2, 10**11))
def test_a_number_has_one_value_in_digits_or_words(number):
    for wording in (f"{number:,}", spelled(number), spelled(number).upper()):
        assert [figure.value for figure in figures(f"We added {wording} jobs.")] == [number]


@given(st.lists(st.sampled_from([*UNITS, "0", ",", ".", " ", " in ", "half", "a ", "%", "dozen"])))
def test_any_jumble_of_number_words_is_read(parts):
    text = "".join(parts)
    assert all(f.wording in text and f.agrees(f) for f in figures(text))


@pytest.mark.parametrize(
    ("one", "other", "agree"),
    [
        ("one in four", "25%", True),
        ("a third", "33 percent", True),
        ("$1.9 trillion", "two trillion dollars", True),
        ("half a million", "500,000", True),
        ("doubled", "twice", True),
        ("85,000", "8,500", False),
        ("$60 million", "$60 billion", False),
        ("40 percent", "40", False),
        ("2019", "2020", False),
        ("91 percent", "94 percent", False),
    ],
)
def test_agreement(one, other, agree):
    (first,), (second,) = figures(one), figures(other)
    assert first.agrees(second) == second.agrees(first) == agree


def test_a_period_is_not_a_denominator():
    assert [figure.value for figure in figures("It grew by 400,000 in five years.")] == [400_000, 5]
