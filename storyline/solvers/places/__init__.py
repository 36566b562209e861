"""Places: where many different people take photos. Lengths are in metres."""
