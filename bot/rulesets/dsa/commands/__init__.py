"""The commands. They find out who acts on whom, and leave the rest to the rules."""
