// How tanks are told apart.

import { type Header, seatColour } from "holmgang";
import type { Level, Tank, Tanks } from "./shapes";
import type { Model } from "./tank/model";

export const GOLD = 0xffc857;
export const DANGER = 0xff4b3e;

/** A seat may be mixed, but none of its tanks is. */
type TankLevel = Exclude<Level, "mixed">;

/** Size, colour and the stripes on its tag all give an enemy's level away. */
const LEVELS: Record<TankLevel, { model: Model; colour: number; stripes: number }> = {
  beginner: { model: "light", colour: 0xf59a23, stripes: 1 },
  intermediate: { model: "medium", colour: 0xe8352c, stripes: 2 },
  advanced: { model: "heavy", colour: 0x9b45e4, stripes: 3 },
};

export const levelOf = (tank: Tank) => LEVELS[tank.level as TankLevel];

/** Whether it comes from the base of an assault. Only such a tank is known by its level. */
export const isEnemy = ({ rules }: Header<Tanks>, { team }: Tank) => rules.mode === "assault" && team > 0;

export function lookOf(header: Header<Tanks>, tank: Tank): { model: Model; colour: number } {
  if (isEnemy(header, tank)) return levelOf(tank);
  return { model: header.scenery.builds[tank.seat].model, colour: seatColour(header, tank.seat) };
}

export function healthColour({ health, full_health }: Tank): number {
  return health > 0.55 * full_health ? 0x5fd66b : health > 0.28 * full_health ? GOLD : DANGER;
}
