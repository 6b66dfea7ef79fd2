"""Kampfrunde. This package is private: the contract is the commands and the JSON lines."""
