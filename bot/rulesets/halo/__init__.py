"""A fan game set in the Halo universe: six-sided dice, and skills that take rounds."""
