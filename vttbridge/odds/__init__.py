"""Chances worked out by playing the real engine over every tape, or over a sample of them."""
