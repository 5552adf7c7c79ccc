"""Blank score sheets to print."""
