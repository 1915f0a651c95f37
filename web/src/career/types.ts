// A game's own menu, as README.md describes it.
import type { MapRequest } from "../api";
import type { Vec3 } from "../maths";
import type { World } from "../scene/world";

export interface Ware {
  name: string;
  price: number;
  owned: boolean;
  figures: { label: string; value: number; unit: string }[];
}

export interface Difficulty {
  name: string;
  summary: string;
  learned?: { battles: number; situations: number };
  error?: string;
}

export interface Save {
  name: string;
  automatic: boolean;
  saved_at: number;
  game_seconds: number;
  item: string;
  difficulty: string;
  gold: number;
  paid: number;
}

export interface Player {
  id: string;
  name: string;
  gold: number;
  item: string;
  difficulty: string;
  shop: Ware[];
  difficulties: Difficulty[];
  saves: (Save | { name: string; error: string })[];
}

export interface CareerMenu {
  players: ({ id: string; name: string; gold: number } | { id: string; error: string })[];
  player: Player | null;
}

export type MenuRequest =
  | { new_player: string }
  | { player?: string; do?: "enter" | "item" | "difficulty" | "forget" | "delete"; name?: string };

export interface BattleRequest {
  do: "new" | "continue" | "load";
  name?: string;
}

/** What a game gives its menu. */
export interface CareerLook {
  /** What the shop sells, as in "tank". */
  noun: string;
  backdrop?: MapRequest;
  draw(world: World, item: string, position: Vec3, facing: number): void;
  /** The address of free driving with this item. */
  training?(item: string): string;
}

/** What the pages of the menu are given. */
export interface Desk {
  player: Player;
  look: CareerLook;
  busy: boolean;
  ask(request: MenuRequest): void;
  fight(request: BattleRequest): void;
}
