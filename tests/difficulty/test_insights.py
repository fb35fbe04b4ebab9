from qgen_core.difficulty.insights import hard_stretches


def test_a_run_of_hard_sentences_is_a_stretch_but_one_alone_is_not():
    levels = (2, 2, 4, 2, 2, 2, 5, 5, 5, 2, 2, 2)

    (stretch,) = hard_stretches(levels, "B1")

    assert (stretch.first, stretch.last) == (6, 8)


def test_a_video_within_the_class_has_no_hard_stretch():
    assert hard_stretches((2, 3, 4, 4, 3), "B2") == []
