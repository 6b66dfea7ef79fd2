"""What all games share: the fight, turn order, effects, the board, house rules and reports."""
