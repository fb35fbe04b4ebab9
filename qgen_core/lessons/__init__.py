"""Planning a lesson: what goes into each stage, so that none gives away another's answers."""

from qgen_core.lessons.apart import choose_apart
from qgen_core.lessons.planning import Planner, structures_shown
from qgen_core.lessons.stretch import best_stretch

__all__ = ["Planner", "best_stretch", "choose_apart", "structures_shown"]
