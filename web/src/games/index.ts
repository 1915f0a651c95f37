import type { Game } from "./game";
import { paintbol } from "./paintbol";
import { plainGame } from "./plain";
import { stealTower } from "./steal-tower";
import { tanks } from "./tanks";

const GAMES = [paintbol, stealTower, tanks];

export const gameNamed = (name: string): Game => GAMES.find((game) => game.name === name) ?? plainGame(name);
