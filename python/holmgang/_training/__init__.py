"""`holmgang train GAME --task NAME`: one network learns to play every seat of a team, by PPO."""
