"""The errors that a teacher may see."""


class QGenError(Exception):
    """A failure whose message says, in plain words, what went wrong and what to do next."""


class DamagedWeights(QGenError):
    """A model's weights cannot be read."""


class NotFound(QGenError):
    """What was asked for is not among this teacher's things."""


class Conflict(QGenError):
    """An edit was meant for something that has since been changed, as in another tab."""


class Unavailable(QGenError):
    """The disk or the database cannot be used just now. The same request may work later."""


class SignedOut(QGenError):
    """The sign-in by which this was asked for has ended."""


def explain(error: BaseException) -> str:
    if isinstance(error, QGenError):
        return str(error)
    return (
        "QGen ran into a fault of its own, and your saved work is safe. Try again, or reload the page. "
        "The window that QGen was started from has the details."
    )
