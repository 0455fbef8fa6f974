"""Gear, coins and treasure."""
