"""What the tests share: a simulated server, a browser, and a stand-in for Discord on loopback."""
