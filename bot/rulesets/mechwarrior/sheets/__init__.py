"""Record sheets of units and people: their values, import, summary and picture."""
