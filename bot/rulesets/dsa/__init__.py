"""Das Schwarze Auge 4.1. Rules live by topic; `commands/` reads the words and calls them."""
