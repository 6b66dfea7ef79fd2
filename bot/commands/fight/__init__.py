"""`/fight`: running a fight in any game."""
