"""A stand-in for Foundry VTT: see README.md in this folder."""
