"""Facts of English: word lists and patterns. The logic that reads them is elsewhere."""
