from qgen_core.records import Pair
from qgen_core.training.recent import recent


def numbered(count, characters):
    return [Pair(f"{number:0{characters}}") for number in range(count)]


def test_only_the_newest_records_are_learnt_from():
    sentences = numbered(2003, 40)
    assert recent(sentences) == sentences[3:]


def test_a_log_of_paragraphs_is_held_to_one_files_limits_and_loses_no_sentence():
    sentences, paragraphs, page = numbered(5, 40), numbered(2000, 1000), numbered(1, 2001)
    assert recent(sentences + paragraphs + page) == sentences + paragraphs[-50:]
