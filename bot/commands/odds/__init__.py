"""`/odds`: what a roll is likely to bring, before a die is rolled."""
