"""Scores typed into a note or a chat, which have no columns until they are given some.

`recognising.py` tells such a text from a CSV, and `messages.py` strips what an app put around it.
`runs.py` finds the lines of scores and parts them (`jots.py`, `spacing.py`) and the names above
them (`headers.py`).
Scores that each have a name beside them are read by `pairs.py`, and set out by `named.py`.
"""
