// The generated types, and ways to read them.
import type { Recording, Seat } from "holmgang";
import { type Frame, HEIGHTS, type Message, type Shapes, type Stance } from "./types";

export type { PlayerFrame as Player, SeenGrenade as Grenade, Shapes as PaintBol } from "./types";
export * from "./types";

export type Item = Message["items"][number];
export type Match = Recording<Shapes>;

export const playerIn = (frame: Frame, seat: Seat) => frame.players.find((player) => player.seat === seat);
export const teamOf = ({ header: { layout } }: Match, seat: Seat) => layout.teams[layout.team_of_seat[seat]];
export const eyeHeight = (stance: Stance) => HEIGHTS[stance].head;
