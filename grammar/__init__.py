"""Text to frozen syntax trees. Private, and independent of the bot."""
