"""What attacks and defences build on: distance, crowds, damage, Patzer and breakage."""
