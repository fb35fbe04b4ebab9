"""The errors that a teacher may see."""


class QGenError(Exception):
    """A failure whose message says, in plain words, what went wrong and what to do next."""


class DamagedWeights(QGenError):
    """A model's weights cannot be read."""
