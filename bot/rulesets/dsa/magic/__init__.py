"""Spells and liturgies: their descriptions, and what casting them does."""
