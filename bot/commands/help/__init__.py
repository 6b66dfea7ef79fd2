"""`/help`: commands, rules, settings and players' words, all from their declarations."""
