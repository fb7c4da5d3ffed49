"""Resolves events as a pure function of rules, snapshot and tape. No I/O and no game rules live here."""
