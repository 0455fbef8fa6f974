"""A prepared adventure: the referee's key, room by room."""
