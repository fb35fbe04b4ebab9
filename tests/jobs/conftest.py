from tests.teaching import either_database, home, postgres, quiz, store, teacher  # noqa: F401
