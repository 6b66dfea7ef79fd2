"""Wounds, life and endurance, and what they do to a fighter."""
