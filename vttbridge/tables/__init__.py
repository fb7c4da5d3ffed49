"""Tables that GMs already have: reading them, and writing ours for other programs."""
