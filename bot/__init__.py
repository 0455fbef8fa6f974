"""The Discord bot. It offers no Python API: anything here may change in any release."""
