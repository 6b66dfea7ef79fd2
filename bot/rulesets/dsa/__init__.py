"""Das Schwarze Auge 4.1. `commands/` finds out who acts on whom, and calls the rules by topic.

`rules.py` says where each house rule is decided. `tactics.py` and `defence/options.py` say what a
fighter can sensibly do, without doing it. In `attack/`, `defence/` and `ranged/`, `prepare`
finds the value, `decide` the outcome, and `apply` what follows. `helden/` is the import.
"""
