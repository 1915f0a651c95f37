holmgang_add_game(steal-tower)
