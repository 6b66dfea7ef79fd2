"""Where requests come from: Discord and the terminal."""
