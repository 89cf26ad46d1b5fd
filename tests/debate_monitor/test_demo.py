from records.factchecks import agreeing_labels


def test_no_near_miss_in_the_demo_is_called_the_same_claim(demo_results):
    near_misses = ["keeps saying", "$600 million", "risen by 25", "never cut", "will lose"]
    near_misses += ["Solar power", "really repair", "lowest level", "I support"]
    for words in near_misses:
        (result,) = [result for result, *_ in demo_results if words in result.text]
        assert "same" not in {match.relation for match in result.matches}, words
        assert result.verdict is None


def test_most_restatements_are_found_and_verdicts_follow_the_rules(demo_results):
    same = [r for r, *_ in demo_results if r.matches and r.matches[0].relation == "same"]
    assert len(same) >= 14
    verdicts = [(r.verdict, r.matches[0].rating) for r in same if r.verdict]
    assert 0 < len(verdicts) < len(same)
    assert all(v.needs_review == (v.label not in agreeing_labels(r)) for v, r in verdicts)
