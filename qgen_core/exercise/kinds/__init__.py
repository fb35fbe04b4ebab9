"""One module for each kind of item: it builds the items of a stage, words their task, and marks them."""
