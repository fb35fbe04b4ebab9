"""What a video's words mean, and which to teach first. The entries are in `english/dictionary.tsv`."""
