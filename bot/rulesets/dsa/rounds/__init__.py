"""The round: initiative, its phases, and the budget of actions."""
