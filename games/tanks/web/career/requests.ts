// What the menu asks of the server, and its replies.
import { address, post } from "holmgang";

export interface ShopItem {
  name: string;
  price: number;
  owned: boolean;
  figures: { label: string; value: number; unit: string }[];
}

export interface Difficulty {
  name: string;
  summary: string;
  /** For a kill, unless it varies. */
  gold?: number;
  /** A model driver's, against an enemy that never changes. */
  win_rate?: number;
  own?: boolean;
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
  shop: ShopItem[];
  difficulties: Difficulty[];
  saves: (Save | { name: string; error: string })[];
}

export type ListedPlayer = Pick<Player, "id" | "name" | "gold">;

export interface CareerMenu {
  players: (ListedPlayer | { id: string; error: string })[];
  player: Player | null;
}

/** Without a player, the reply is for whoever was chosen last. `name` is an item, a difficulty, a save or a new name. */
export type MenuRequest =
  | { new_player: string }
  | {
      player?: string;
      do?: "enter" | "rename" | "remove" | "item" | "difficulty" | "forget" | "delete";
      name?: string;
    };

export interface BattleRequest {
  do: "new" | "continue" | "load";
  name?: string;
}

export const askMenu = (request: MenuRequest) => post<CareerMenu>("games/tanks/career", request);

/** Gives the battle's address. */
export async function startBattle(player: string, request: BattleRequest): Promise<string> {
  const { id } = await post<{ id: string }>("games/tanks/battles", { player, ...request });
  return address("match", id, { seat: 0 });
}

export const pageAt = (page?: string) => address("games", "tanks", { page });

/** What the pages of the menu are given. */
export interface PageProps {
  player: Player;
  busy: boolean;
  ask(request: MenuRequest): void;
  fight(request: BattleRequest): void;
}
