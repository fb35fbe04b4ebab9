"""A class, what it was given and what it answered. Marks are never stored: they follow from the answers."""
