import type { Game, GameView } from "./game";
import { plainGame } from "./plain";

/** By their games' names. The script of each view adds it before the app starts. */
export const views = new Map<string, GameView>();

/** What a game's own view leaves out comes from the default one. */
export function gameNamed(name: string, rules: object = {}): Game {
  const view = views.get(name);
  return { ...plainGame(name, !view?.draw), ...view, ...view?.variant?.(rules) };
}
