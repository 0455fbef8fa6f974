"""Spells, scrolls and turning the undead."""
