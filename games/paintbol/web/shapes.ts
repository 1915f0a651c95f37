// PaintBol's part of a stream.
import type { Point, Recording, Seat, Vec3 } from "holmgang";

export type Status = "playing" | "disabled" | "out";
export type BodyPart = "head" | "chest" | "legs";

export interface Noise {
  direction: number;
  action: string;
}

/** In a person's stream, only that person's entry has lives, grenades and senses, and nobody's a score. */
export interface Player {
  seat: Seat;
  position: Vec3;
  facing: number;
  status: Status;
  stance: "standing" | "crouched";
  action: string;
  lives: number | null;
  grenades: number | null;
  score: number | null;
  aim_target: Seat | null;
  destination: Point | null;
  sees: Seat[];
  /** The next waypoint comes last. */
  path: Point[];
  hears: Noise[];
  sees_grenades: number[];
}

export interface Grenade {
  position: Vec3;
  landed: boolean;
}

export interface Frame {
  players: Player[];
  grenades: Grenade[];
}

export interface SeenPlayer {
  type: "player";
  id: Seat;
  team: string;
  position: Vec3;
}

export type Item = SeenPlayer | ({ type: "noise" } & Noise) | { type: "object"; position: Vec3 };

export type Event =
  | {
      type: "hit";
      attacker: Seat;
      victim: Seat;
      attack: "shot" | "melee" | "grenade";
      stealth: boolean;
      headshot: boolean;
      points: number;
    }
  | { type: "shot"; seat: Seat; from: Vec3; to: Vec3 }
  | { type: "melee"; seat: Seat }
  | { type: "burst"; position: Vec3 }
  | { type: "message"; speaker: Seat; range: number; items: Item[]; symbols: number[]; hearers: Seat[] }
  | { type: "status"; seat: Seat; status: Status; lives: number; position: Vec3 };

export interface Observation {
  me: {
    position: Vec3;
    facing: number;
    status: Status;
    stance: Player["stance"];
    moving: boolean;
    aiming: { target: Seat; part: BodyPart } | null;
    lives: number;
    grenades: number;
    cooldown: number;
  };
  players: SeenPlayer[];
  noises: Noise[];
  messages: { direction: number | null; items: Item[]; symbols: number[] }[];
}

export interface PaintBol {
  frame: Frame;
  event: Event;
  observation: Observation;
  scenery: unknown;
  rules: {
    lives: number;
    disabled_time: number;
    run_speed: number;
    walk_speed: number;
    crouch_speed: number;
    sight_range: number;
    field_of_view: number;
    melee_range: number;
    melee_arc: number;
    grenade_speed: number;
    grenade_radius: number;
    talk: boolean;
    talk_range: number;
  };
}

export type Match = Recording<PaintBol>;

export const playerIn = (frame: Frame, seat: Seat) => frame.players.find((player) => player.seat === seat);
export const teamOf = ({ header: { layout } }: Match, seat: Seat) => layout.teams[layout.team_of_seat[seat]];
export const eyeHeight = (stance: Player["stance"]) => (stance === "crouched" ? 1 : 1.65);
