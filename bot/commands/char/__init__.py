"""`/char`: a user's sheets on this server, heroes and opponents alike."""
