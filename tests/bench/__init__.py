"""`make bench`: the bot as a real process on the loopback stand-in. It prints figures and is not a test."""
