"""Pathfinder, first edition, with house rules for 0 hit points and for shots into melee."""
