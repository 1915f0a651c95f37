holmgang_add_game(paintbol)
