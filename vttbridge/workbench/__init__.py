"""The page that the bridge serves, and the messages that only it uses."""
