"""JSON through the C functions behind `json`, whose own import of `re` would slow every agent's start."""

from collections.abc import Callable
from types import SimpleNamespace

from holmgang._sdk.hints import Any

try:
    from _json import encode_basestring, make_encoder, make_scanner
except ImportError:  # Only CPython has them.
    import json

    to_json: Callable[[object], str] = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
    from_json: Callable[[str], Any] = json.loads
else:
    _hooks: Any = SimpleNamespace(
        strict=True,
        object_hook=None,
        object_pairs_hook=None,
        parse_float=float,
        parse_int=int,
        parse_constant=float,
    )
    _scan = make_scanner(_hooks)
    # No check for cycles, no indent, keys as they come and none skipped, and no NaN.
    _chunks = make_encoder(None, repr, encode_basestring, None, ":", ",", False, False, False)

    def to_json(plain: object) -> str:
        return "".join(_chunks(plain, 0))

    def from_json(text: str) -> Any:
        return _scan(text, 0)[0]
