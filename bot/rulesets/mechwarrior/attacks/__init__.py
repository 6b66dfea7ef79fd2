"""Attacks by and on units, from the roll to the hits that land."""
