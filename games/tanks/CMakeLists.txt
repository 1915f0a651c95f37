holmgang_add_game(tanks)
