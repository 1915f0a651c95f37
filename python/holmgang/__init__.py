"""Holmgang: a platform for game AI."""
