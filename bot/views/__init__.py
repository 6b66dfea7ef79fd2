"""How fights and sheets look: as text, and as pictures."""
