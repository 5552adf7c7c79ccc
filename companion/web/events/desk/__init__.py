"""The organiser's desk: a round from its draw to its close, and every repair."""
