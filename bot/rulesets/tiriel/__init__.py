"""Tiriel: the realistic combat of Sebastian Grommes' free game, on a grid of 1 m squares."""
