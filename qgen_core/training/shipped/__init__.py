"""How each shipped network is trained, on the open data alone. `__main__` runs them in order."""
