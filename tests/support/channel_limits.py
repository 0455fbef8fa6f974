"""How many posts, edits and deletions a channel takes. Discord does not publish this: it is what bots observe."""

import re
import time

from tests.support.faults import reply

REQUESTS, SECONDS = 5, 5.0


class ChannelLimits:
    """Each method has a window of its own in each channel. An interaction's answers have no such limit."""

    def __init__(self):
        self._windows = {}

    def apply(self, method, path, serve):
        channel = re.match(r"channels/(\d+)/messages", path)
        if not channel:
            return serve()
        now = time.monotonic()
        ends, used = self._windows.get((method, channel[1]), (now, 0))
        if ends <= now:
            ends, used = now + SECONDS, 0
        self._windows[method, channel[1]] = (ends, used + 1)
        response = serve() if used < REQUESTS else reply({"retry_after": ends - now, "global": False}, 429)
        response.headers.update(
            {
                "Via": "stand-in",
                "X-RateLimit-Bucket": method,
                "X-RateLimit-Limit": str(REQUESTS),
                "X-RateLimit-Remaining": str(max(0, REQUESTS - used - 1)),
                "X-RateLimit-Reset-After": f"{ends - now:.3f}",
            }
        )
        return response
