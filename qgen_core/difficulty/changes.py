"""What asking for an easier or a harder quiz did to it, in a teacher's words."""

from statistics import fmean

from qgen_core.difficulty.rating import ratings
from qgen_core.records import Quiz, level_band
from qgen_core.wording import counted


def what_was_swapped(before: Quiz, after: Quiz) -> str:
    """Both quizzes are described."""
    gone, new = _only_in(before, after), _only_in(after, before)
    if not (gone or new):
        return f"Nothing was swapped: {_why_not(before, after)}"
    swaps = [f"{label}: {', '.join(words)}." for label, words in (("Out", gone), ("In", new)) if words]
    if not (before.gaps and after.gaps):
        return " ".join(swaps)
    old, now = (fmean(each.rating.level for each in ratings(quiz)) for quiz in (before, after))
    average = f"The average gap went from {level_band(old)} ({old:.1f}) to {level_band(now)} ({now:.1f})."
    return " ".join([f"{counted(len(new), 'new gap')}.", *swaps, average])


def _only_in(quiz: Quiz, other: Quiz) -> list[str]:
    places = {(gap.sentence_id, gap.span) for gap in other.gaps}
    return [gap.answer for gap in quiz.gaps if (gap.sentence_id, gap.span) not in places]


def _why_not(before: Quiz, after: Quiz) -> str:
    if after.gaps and all(gap.state != "suggested" for gap in after.gaps):
        return "you accepted or added every gap, and those stay. Remove some in Review first."
    old, new = before.settings.challenge, after.settings.challenge
    # Going back towards the class's level undoes a step, so it was that step which found nothing.
    direction = "harder" if max(old, new, key=abs) > 0 else "easier"
    narrowed = after.settings.time_range or after.settings.focus or after.settings.word_list
    where = "your focus leaves" if narrowed else "this video has"
    return f"{where} no {direction} gaps that make fair questions."
