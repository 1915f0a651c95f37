"""The parts of the agent SDK that all games share. Nothing here is public under this name."""
