"""Trains a PaintBol team against `random` by MAPPO, with TorchRL's own wrapper for PettingZoo."""

import argparse
from itertools import pairwise

import torch
from tensordict.nn import InteractionType, TensorDictModule
from torch import Tensor, nn
from torch.distributions import Categorical, Independent
from torchrl.collectors import Collector
from torchrl.envs import PettingZooWrapper, check_env_specs
from torchrl.modules import ProbabilisticActor
from torchrl.objectives import ClipPPOLoss

import holmgang

TEAM, BATCH, MINIBATCH, EPOCHS = "blue", 2000, 250, 4


def network(*widths: int) -> nn.Sequential:
    layers = [layer for pair in pairwise(widths) for layer in (nn.Linear(*pair), nn.Tanh())]
    return nn.Sequential(*layers[:-1])


class Critic(nn.Module):  # type: ignore[misc]
    """Values each seat from its own senses and the state of the whole match."""

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.layers = network(inputs, 64, 64, 1)

    def forward(self, observations: Tensor, state: Tensor) -> Tensor:
        states = state.unsqueeze(-2).expand(*observations.shape[:-1], -1)
        return self.layers(torch.cat([observations, states], -1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("policy", help="the .npz file to write")
    parser.add_argument("--batches", type=int, default=15, help=f"of {BATCH} steps of the whole team")
    arguments = parser.parse_args()
    torch.manual_seed(1)
    torch.set_num_threads(1)

    game = holmgang.parallel_env("paintbol", teams=[None, "random"], num_maps=8, results=False)
    env = PettingZooWrapper(game, return_state=True, categorical_actions=True, seed=1)
    check_env_specs(env, seed=1)
    inputs, parts = len(game.observation_names), game.action_space("blue_0").nvec.tolist()

    def choices(logits: Tensor, masks: Tensor) -> Independent:
        """A categorical distribution for each part of the action, padded to the same number of choices."""
        offered = logits.masked_fill(masks == 0, -1e9).split(parts, -1)
        padded = [nn.functional.pad(part, (0, max(parts) - part.shape[-1]), value=-1e9) for part in offered]
        return Independent(Categorical(logits=torch.stack(padded, -2)), 1)

    brain = network(inputs, 64, 64, sum(parts))
    actor = ProbabilisticActor(
        TensorDictModule(brain, [(TEAM, "observation")], [(TEAM, "logits")]),
        in_keys={"logits": (TEAM, "logits"), "masks": (TEAM, "info", "action_masks")},
        out_keys=[(TEAM, "action")],
        distribution_class=choices,
        default_interaction_type=InteractionType.RANDOM,
        return_log_prob=True,
    )
    critic = TensorDictModule(
        Critic(inputs + len(game.state_names)), [(TEAM, "observation"), "state"], [(TEAM, "value")]
    )
    loss = ClipPPOLoss(
        actor, critic, entropy_coeff=0.003, normalize_advantage=True, normalize_advantage_exclude_dims=(-2,)
    )
    loss.set_keys(
        sample_log_prob=(TEAM, "action_log_prob"),
        **{key: (TEAM, key) for key in ("action", "value", "reward", "done", "terminated")},
    )
    loss.make_value_estimator(gamma=0.97, lmbda=0.85)
    optimizer = torch.optim.Adam(loss.parameters(), 1e-3)

    frames = BATCH * arguments.batches
    for batch in Collector(
        env, actor, frames_per_batch=BATCH, total_frames=frames, auto_register_policy_transforms=True
    ):
        with torch.no_grad():
            loss.value_estimator(batch)
        for _ in range(EPOCHS):
            for rows in torch.randperm(BATCH).split(MINIBATCH):
                losses = loss(batch[rows])
                optimizer.zero_grad()
                (losses["loss_objective"] + losses["loss_critic"] + losses["loss_entropy"]).backward()
                optimizer.step()
        print(f"reward of a seat in 100 steps: {100 * batch['next', TEAM, 'reward'].mean():.2f}", flush=True)

    layers = [(linear.weight.numpy(force=True), linear.bias.numpy(force=True)) for linear in brain[::2]]
    trained = holmgang.Policy(
        "paintbol", layers, parts, game.encoder_options, sampled=True, encoding_version=game.encoding_version
    )
    trained.save(arguments.policy)


if __name__ == "__main__":
    main()
