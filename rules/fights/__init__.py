"""Fights, foes and monsters."""
