"""The part of `holmgang` that needs the extension and NumPy. Import these names from `holmgang` itself."""

from holmgang._api.hosting import play
from holmgang._api.maps import Map
from holmgang._api.matches import Match
from holmgang._api.replays import Replay
from holmgang._api.tournaments import evaluate, ratings, tournament
from holmgang._native import InputError

__all__ = ["InputError", "Map", "Match", "Replay", "evaluate", "play", "ratings", "tournament"]

# Pickles and help() then show the public names.
for _public in (Map, Match, Replay, evaluate, play, ratings, tournament):
    _public.__module__ = "holmgang"
