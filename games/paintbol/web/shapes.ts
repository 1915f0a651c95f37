// The generated types, and ways to read them.
import type { Recording, Seat } from "holmgang";
import { type Frame, HEIGHTS, type Message, type Shapes, type Stance, type Team } from "./types";

export type { PlayerFrame as Player, SeenGrenade as Grenade, Shapes as PaintBol } from "./types";
export * from "./types";

export type Item = Message["items"][number];
export type Match = Recording<Shapes>;

export const playerIn = (frame: Frame, seat: Seat) => frame.players.find((player) => player.seat === seat);
export const teamOf = ({ header: { layout } }: Match, seat: Seat) =>
  layout.teams[layout.team_of_seat[seat]] as Team;
export const named = (match: Match, seat: Seat) => `${teamOf(match, seat)} ${seat}`;
export const eyeHeight = (stance: Stance) => HEIGHTS[stance].head;

/** Replays of the first release name no mode, and have none of the team modes' fields. */
export const modeOf = ({ header }: Match) => header.rules.mode ?? "deathmatch";
export const sitesIn = ({ header }: Match) => header.scenery.sites ?? [];
export const isTeamMode = (match: Match) => modeOf(match) !== "deathmatch";

export const roundTicks = ({ header, ticksPerSecond }: Match) =>
  Math.round((header.rules.round_time ?? Infinity) * ticksPerSecond);
/** The tick at which the round of that moment began. */
export const roundStart = (match: Match, time: number) => Math.round(time - (time % roundTicks(match)));
