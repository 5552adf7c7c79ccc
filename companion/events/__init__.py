"""Tournaments. Draws and standings are pure, and `running` keeps an event in a club."""
