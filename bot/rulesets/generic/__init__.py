"""Initiative, hit points and free counters, for any game that has no rules here."""
