"""Moving, piloting checks and falls."""
