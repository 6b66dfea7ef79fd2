"""What is sensible on a turn. These are choices of ours, not rules."""
