"""`kampfrunde serve`: the bot in Discord."""
