"""Stat blocks of DSA 4.1, as the books print them."""
