"""Tournaments: the organiser's desk, the players' phones and the hall's screen."""
