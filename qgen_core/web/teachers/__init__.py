"""The routes that a teacher's pages call. Each needs a ticket."""

from qgen_core.web.teachers import backups, edits, recordings

ROUTES = [*backups.ROUTES, *edits.ROUTES, *recordings.ROUTES]
