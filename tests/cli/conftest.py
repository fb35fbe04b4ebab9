from tests.teaching import home, quiz, store, teacher  # noqa: F401
