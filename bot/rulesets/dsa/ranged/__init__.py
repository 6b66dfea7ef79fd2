"""Shooting and throwing. A shot is decided and reported like any `attack`."""
