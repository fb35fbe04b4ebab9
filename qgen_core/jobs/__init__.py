"""Background jobs: retraining and transcription.

A job's row in the store is the truth, and a Huey message only wakes a worker. So a message may be lost or
sent twice, and a worker may be killed at any moment: a job that falls silent is queued again.
"""

from qgen_core.jobs.queue import submit, work
from qgen_core.jobs.retraining import live_models
from qgen_core.jobs.runner import finish

__all__ = ["finish", "live_models", "submit", "work"]
