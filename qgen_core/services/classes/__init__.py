"""A teacher's classes: who is in them, what they were given, and how they did."""

from qgen_core.services.classes.assignments import Assignments
from qgen_core.services.classes.forecasts import Forecasts
from qgen_core.services.classes.revision import Revision
from qgen_core.services.classes.roster import Classes

__all__ = ["Assignments", "Classes", "Forecasts", "Revision"]
