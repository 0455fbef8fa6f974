"""Attribute tests and other dice."""
