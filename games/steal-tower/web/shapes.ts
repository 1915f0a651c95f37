// Steal Tower's part of a stream.
import type { Point, Seat, Vec3 } from "holmgang";

export interface Site {
  id: number;
  kind: "warehouse" | "log" | "booster";
  position: Vec3;
}

export interface Segment {
  from: Vec3;
  to: Vec3;
}

export interface Builder {
  seat: Seat;
  class: "builder" | "thief" | "strongman";
  position: Vec3;
  facing: number;
  action: "idle" | "run" | "jump" | "unload" | "steal";
  load: number;
  boost: number;
  warehouse: Site;
  stock: number;
  lock: number;
  destination: Point | null;
}

export interface StealTower {
  frame: { players: Builder[]; items: number[] };
  event:
    | { type: "pick_up"; seat: Seat; item: Site["kind"]; position: Vec3 }
    | { type: "unload"; seat: Seat; logs: number }
    | { type: "theft"; seat: Seat; victim: Seat; logs: number }
    | ({ type: "jump"; seat: Seat } & Segment);
  observation: unknown;
  scenery: {
    sites: Site[];
    trampolines: { position: Vec3; landing: Vec3 }[];
    /** By the site of their warehouse. */
    towers: Vec3[];
    beams: Segment[];
  };
  rules: {
    unload_time: number;
    steal_time: number;
    lock_time: number;
    builder_load: number;
    strongman_load: number;
  } & Record<`${Builder["class"]}_speed`, number>;
}

/** How near a builder must be to unload or steal, in metres. */
export const WAREHOUSE_REACH = 2.5;
