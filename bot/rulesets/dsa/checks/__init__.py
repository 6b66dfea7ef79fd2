"""Attribute, talent and spell checks."""
