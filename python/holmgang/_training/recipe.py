"""How a task is trained. Unlike the task, it may change with each release."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from typing import Any, get_origin

from holmgang._api import InputError


@dataclass(frozen=True)
class Recipe:
    """A task's table `[training]` replaces these defaults. docs/training.md says what each is for."""

    steps: int = 5_000_000
    opponents: list[str] = field(default_factory=list)
    self_play: float = 0.1
    settings: dict[str, Any] = field(default_factory=dict)
    maps: int = 16
    seat_options: dict[str, Any] = field(default_factory=dict)
    never: list[str] = field(default_factory=list)
    sees: list[str] = field(default_factory=lambda: ["*"])
    masks: bool = True

    width: int = 128
    slots: str = ""
    share_slots: bool = False
    remember: list[str] = field(default_factory=list)
    half_life: float = 60

    rows: int = 240
    rollout: int = 48
    minibatches: int = 12
    epochs: int = 2
    learning_rate: float = 0.001
    gamma: float = 0.98
    gae_lambda: float = 0.85
    entropy: float = 0.005

    warm_up_share: float = 0
    warm_up: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, *tables: Mapping[str, Any]) -> "Recipe":
        """Later tables win, and settings are merged. Raises InputError for a bad key or value."""
        values: dict[str, Any] = {}
        for key, value in (item for table in tables for item in table.items()):
            is_table = isinstance(value, dict) and isinstance(values.get(key, {}), dict)
            values[key] = values.get(key, {}) | _dotted(value) if is_table else value
        kinds: dict[str, Any] = {one.name: get_origin(one.type) or one.type for one in fields(cls)}
        for key, value in values.items():
            if key not in kinds:
                raise InputError(f"a recipe has no {key!r}; it has {', '.join(kinds)}")
            if type(value) not in ((int, float) if kinds[key] is float else (kinds[key],)):
                raise InputError(f"the recipe's {key} must be of type {kinds[key].__name__}, not {value!r}")
            if key in LIMITS and not LIMITS[key][0] <= value <= LIMITS[key][1]:
                low, high = LIMITS[key]
                raise InputError(f"the recipe's {key} must be from {low:,} to {high:,}, not {value}")
            if kinds[key] is list and not all(isinstance(item, str) for item in value):
                raise InputError(f"the recipe's {key} must be a list of names, not {value!r}")
        recipe = cls(**values)
        if recipe.rollout % recipe.minibatches or recipe.rollout == recipe.minibatches:
            raise InputError("the recipe's rollout must be at least twice its minibatches, and a multiple")
        if (recipe.share_slots and not recipe.slots) or (recipe.remember and not recipe.share_slots):
            raise InputError("the recipe's remember needs share_slots, and that needs slots")
        return recipe

    def warming_up(self) -> "Recipe":
        """With the changes of `warm_up`. Raises InputError for one that is not allowed."""
        changes: dict[str, Any] = {}
        for dotted, value in self.warm_up.items():
            key, _, setting = dotted.partition(".")
            if key not in WARM_UP_KEYS:
                raise InputError(
                    f"the recipe's warm_up can change {', '.join(WARM_UP_KEYS)}, but not {key!r}"
                )
            changes[key] = changes.get(key, {}) | {setting: value} if setting else value
        return self.of(asdict(self), changes)


def _dotted(table: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """TOML reads `map.size = 120` as a table within a table."""
    flat: dict[str, Any] = {}
    for key, value in table.items():
        flat |= _dotted(value, f"{prefix}{key}.") if isinstance(value, dict) else {prefix + key: value}
    return flat


WARM_UP_KEYS = ("opponents", "self_play", "settings", "gamma", "entropy")
LIMITS: dict[str, tuple[float, float]] = {
    **dict.fromkeys(
        ("self_play", "warm_up_share", "learning_rate", "gamma", "gae_lambda", "entropy"), (0, 1)
    ),
    "steps": (1, 10**12),
    "maps": (1, 64),
    "width": (1, 2048),
    "half_life": (2, 1000),
    "rows": (1, 16_384),
    "rollout": (2, 512),
    "minibatches": (1, 1024),
    "epochs": (1, 100),
}
