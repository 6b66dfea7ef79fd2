"""`kampfrunde play`: the same bot at a prompt or on standard input."""
