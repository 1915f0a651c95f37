"""What an environment tells of its observations and actions."""

from collections.abc import Mapping, Sequence
from typing import Any

from gymnasium import spaces

from holmgang._learning.actions import Combination, DiscreteActions, actions_for
from holmgang._learning.observations import (
    EntityObservations,
    FeatureGroup,
    FlatObservations,
    box_of,
    groups_in,
)


class Description:
    """The part of an environment that is the same in all its episodes."""

    def _describe(
        self,
        facts: Mapping[str, Any],
        discrete_actions: bool | Sequence[Combination],
        action_mask: bool,
        entities: bool,
    ) -> None:
        self._facts = facts
        self._actions = actions_for(self.action_names, discrete_actions, facts["discrete_actions"])
        self._observation_form = EntityObservations(facts) if entities else FlatObservations(facts)
        self._masks_in_observations = action_mask
        self.state_space = box_of(facts["state"])

    @property
    def observation_names(self) -> list[str]:
        """One for each number of a flat observation."""
        return [feature["name"] for feature in self._facts["observation"]]

    @property
    def observation_groups(self) -> list[FeatureGroup]:
        """The parts of a flat observation, in order."""
        return groups_in(self._facts)

    @property
    def entity_names(self) -> dict[str, list[str]]:
        """The kinds of entity that the option `entities` gives, each with its features."""
        return EntityObservations(self._facts).features

    @property
    def state_names(self) -> list[str]:
        return [feature["name"] for feature in self._facts["state"]]

    @property
    def action_names(self) -> dict[str, list[str]]:
        """The parts of an action in order, each with its choices."""
        return {part["name"]: list(part["choices"]) for part in self._facts["actions"]}

    @property
    def discrete_actions(self) -> list[dict[str, str]] | None:
        """Under the option of this name, the choices other than 0 that each action makes."""
        return list(map(dict, self._actions.names)) if isinstance(self._actions, DiscreteActions) else None

    @property
    def encoder_options(self) -> dict[str, Any]:
        """With every default written out. A `Policy` needs them to see what it saw in training."""
        return dict(self._facts["options"])

    @property
    def encoding_version(self) -> int:
        """It rises when a number or a choice comes to mean something else. A `Policy` records it."""
        return int(self._facts["version"])

    def _new_observation_space(self) -> Any:
        space = self._observation_form.space()
        if not self._masks_in_observations:
            return space
        return spaces.Dict({"observation": space, "action_mask": self._actions.mask_space()})

    def _new_action_space(self) -> Any:
        return self._actions.space()
