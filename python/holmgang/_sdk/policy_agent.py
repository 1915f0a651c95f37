"""Plays a policy's file as an agent."""

import os

from holmgang._policy import Policy
from holmgang._sdk.link import fail
from holmgang.encoded import Agent, Player


def agent_for_policy(path: str) -> type[Agent]:
    try:
        policy = Policy.load(path)
    except (OSError, ValueError) as error:
        fail(str(error))
    file = os.path.basename(path)

    class PolicyAgent(Agent):
        sampled = policy.sampled

        def start(self, me: Player) -> None:
            if me.game != policy.game:
                fail(f"{file} plays {policy.game}, but this match is {me.game}")
            if misfit := policy._misfit(me.encoding["version"]):
                fail(f"{file} {misfit}")
            try:
                me.use_encoder(**policy._options_among(me.encoding["options"]))
            except ValueError as error:
                fail(f"{file}: {error}")
            inputs = sum(group["count"] * len(group["features"]) for group in me.encoding["observation"])
            parts = tuple(len(part["choices"]) for part in me.encoding["actions"])
            if (inputs, parts) != (policy.inputs, policy.parts):
                fail(
                    f"{file} is for {policy.inputs} numbers and the parts {policy.parts}, but this match has"
                    f" {inputs} and {parts}; was it trained with other rules or encoder options?"
                )
            policy.sampled = self.sampled

        def act(self, me: Player) -> None:
            me.choose(policy(me.features, memoryview(me.mask)).tolist())

    return PolicyAgent
