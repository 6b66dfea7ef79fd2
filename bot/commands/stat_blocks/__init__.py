"""Opponents as they are printed: pasted or in a file, and the bestiary that keeps them."""
