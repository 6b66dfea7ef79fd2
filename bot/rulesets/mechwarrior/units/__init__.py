"""Record sheets: building, importing, repairing and drawing a unit."""
