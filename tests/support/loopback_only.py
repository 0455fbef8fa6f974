"""No test may reach Discord, or anything else off this machine."""

THIS_MACHINE = ("127.0.0.1", "::1", "localhost", None)


def stay_on_loopback(event, arguments):
    """An audit hook."""
    if event == "socket.getaddrinfo" and arguments[0] not in THIS_MACHINE:
        raise OSError(f"tests may not look up {arguments[0]}")
    if event == "socket.connect" and isinstance(arguments[1], tuple) and arguments[1][0] not in THIS_MACHINE:
        raise OSError(f"tests may not connect to {arguments[1][0]}")
