import pytest

from qgen_core.difficulty import abilities
from qgen_core.records import ClassResult


def result(number, tallies, class_id="7B"):
    return ClassResult(f"Sentence {number}.", (0, 8), "B1", "vocabulary", "typed", class_id, tuple(tallies))


def test_a_weak_class_makes_no_gap_hard():
    fit = abilities.fit([result(number, [("", 4, 25)]) for number in range(40)], [3.0] * 40)
    assert fit.gap_levels == pytest.approx([3.0] * 40, abs=0.1)
    assert fit.expected_right(3.0, "7B", "B1", [""] * 25) == pytest.approx(4, abs=1)


def test_a_gap_moves_from_its_estimate_as_far_as_its_answers_warrant():
    usual = [result(number, [("", 17, 25)]) for number in range(20)]
    *_, once, often = abilities.fit(
        [*usual, result("missed once", [("", 0, 1)]), result("missed often", [("", 0, 25)])], [3.0] * 22
    ).gap_levels
    assert 3.0 < once < 3.5 and often > 4.5


def test_a_gap_that_only_the_weakest_student_met_is_not_made_hard_by_them():
    shared = [result(number, [("strong", 1, 1), ("weak", 0, 1)]) for number in range(30)]
    missed = [result(who, [(who, 0, 1)]) for who in ("weak", "strong")]
    *_, by_the_weak, by_the_strong = abilities.fit(shared + missed, [3.0] * 32).gap_levels
    assert by_the_weak < 3.1 < 3.35 < by_the_strong


def test_with_no_results_two_in_three_get_a_gap_at_their_level():
    assert abilities.fit([], []).expected_right(3.0, "7B", "B1", map(str, range(30))) == pytest.approx(20)
