// A tank, about 3 m long. In its own space it faces +x, with its right side towards +z.

import { ahead, degrees, Joint, type Point, radians, range, type Sketch, type Vec3 } from "holmgang";
import { Color } from "three";
import { GUN_HEIGHT, type Model, TANK_RADIUS } from "../types";

export const MODELS = ["light", "medium", "heavy"] as const;
export type { Model };

/** In degrees. `pitch` lifts the nose and `roll` the right side. */
export interface Stance {
  position: Vec3;
  facing: number;
  pitch: number;
  roll: number;
}

export interface TankLook {
  model: Model;
  colour: number;
  /** Degrees above the level. Without it the gun lies along the hull. */
  gunPitch?: number;
  /** From 0 to 1: how far the barrel is thrown back. */
  recoil?: number;
  /** Metres driven, which moves the tracks' links. */
  travel?: number;
  /** A dish that turns with this many seconds, on a tank that finds paths. */
  radar?: number;
  /** How many missiles lie in its rack. Without it there is no rack. */
  missiles?: number;
  /** Leaves out what would fill the view from `lookFromTank`. */
  inside?: boolean;
  wrecked?: boolean;
}

const QUARTER = Math.PI / 2;
const RUBBER = 0x2b2f36;
const STEEL = 0x69727d;
const IVORY = 0xf3eee0;

const BUILDS = {
  light: { length: 2.6, width: 1.9, wheels: 4, turret: 1.15, barrel: 1.45, bore: 0.15 },
  medium: { length: 2.9, width: 2.05, wheels: 5, turret: 1.4, barrel: 1.75, bore: 0.18 },
  heavy: { length: 3.1, width: 2.25, wheels: 6, turret: 1.65, barrel: 1.95, bore: 0.23 },
};
type Build = (typeof BUILDS)[Model];

/** `colour` moved towards `other` by `share`. */
export const blended = (colour: number, other: number, share: number) =>
  new Color(colour).lerp(new Color(other), share).getHex();

/** How a tank lies on the ground. A longer `reach`, in metres, smooths over more of it. */
export function stanceOn(
  heightAt: (x: number, z: number) => number,
  position: Vec3,
  facing: number,
  reach = TANK_RADIUS,
): Stance {
  const height = ({ x, z }: Point) => heightAt(x, z);
  const slope = (direction: number) => {
    const rise = height(ahead(position, direction, reach)) - height(ahead(position, direction, -reach));
    return degrees(Math.atan2(rise, 2 * reach));
  };
  return { position, facing, pitch: slope(facing), roll: slope(facing + 90) };
}

function addTracks(hull: Joint, { length, width, wheels }: Build, look: TankLook, armour: number): void {
  const straight = length - 0.6;
  for (const side of [-1, 1]) {
    const track = hull.joint([0, 0.31, side * (width / 2 - 0.24)]);
    const axles = track.joint([0, 0, 0], 0, 0, QUARTER);
    track.add("box", [0, 0, 0], [straight, 0.58, 0.46], RUBBER);
    for (const end of [-1, 1]) axles.add("rod", [(end * straight) / 2, 0, 0], [0.6, 0.45, 0.6], RUBBER);
    for (const wheel of range(wheels)) {
      const along = straight * (wheel / (wheels - 1) - 0.5);
      axles.add("rod", [along, 0, 0.03], [0.4, 0.52, 0.4], look.wrecked ? armour : STEEL);
    }
    for (const link of range(6)) {
      const angle = Math.PI * (link / 3) - (look.travel ?? 0) / 0.6;
      const end = Math.sign(Math.cos(angle));
      track.joint([(end * straight) / 2, 0, 0], angle).add("box", [0.3, 0, 0], [0.05, 0.1, 0.48], 0x474d56);
    }
    track.add("wedge", [0, 0.37, 0], [length + 0.05, 0.13, 0.54], armour);
    if (look.model === "heavy") track.add("box", [0, 0.17, side * 0.28], [straight, 0.34, 0.06], armour);
  }
}

function addFittings(turret: Joint, size: number, look: TankLook, armour: number): void {
  turret.add("rod", [-0.1 * size, 0.33, 0.12 * size], [0.44, 0.12, 0.44], armour);
  turret.add("box", [-0.55 * size, -0.04, 0], [0.3, 0.32, 0.6 * size], armour);
  turret.add("rod", [-0.32 * size, 0.75, -0.28 * size], [0.03, 1, 0.03], RUBBER);
  turret.add("box", [-0.32 * size - 0.19, 1.14, -0.28 * size], [0.38, 0.2, 0.02], look.colour);
  if (look.radar !== undefined) {
    const mast = turret.joint([-0.1 * size, 0.62, 0.12 * size], 0, 2.5 * look.radar);
    mast.add("rod", [0, -0.14, 0], [0.07, 0.3, 0.07], STEEL);
    mast.joint([0.05, 0.08, 0], QUARTER + 0.4).add("cone", [0, 0, 0], [0.62, 0.2, 0.62], IVORY);
  }
  if (look.missiles === undefined) return;
  for (const side of [-1, 1]) {
    const rack = turret.joint([-0.15, 0.22, side * (size / 2 + 0.14)], 0.45 - QUARTER);
    rack.add("box", [0, 0, 0], [0.46, 0.9, 0.3], RUBBER);
    for (const place of range(2)) {
      if (2 * place + (side + 1) / 2 >= look.missiles) continue;
      rack.add("cone", [0.22 * place - 0.11, 0.62, 0], [0.22, 0.36, 0.22], 0xffc857);
    }
  }
}

export function drawTank(sketch: Sketch, { position, facing, pitch, roll }: Stance, look: TankLook): void {
  const build = BUILDS[look.model];
  const { length, width, turret: size, barrel, bore } = build;
  const paint = blended(look.colour, look.wrecked ? 0x24211f : 0x70767a, look.wrecked ? 0.985 : 0.22);
  const armour = blended(paint, 0x14181e, 0.5);
  const trim = look.wrecked ? armour : IVORY;

  const hull = Joint.at(sketch, position, facing).joint([0, 0, 0], radians(pitch), 0, -radians(roll));
  addTracks(hull, build, look, armour);
  hull.add("box", [0, 0.45, 0], [length - 0.35, 0.4, width - 0.9], armour);
  hull.add("wedge", [0, 0.85, 0], [length, 0.42, width - 0.3], paint);
  hull.add("box", [-0.3 * length, 1.06, 0], [0.3, 0.05, 0.45 * width], RUBBER);
  for (const side of [-1, 1]) {
    hull.add("box", [0.44 * length, 0.84, side * 0.26 * width], [0.14, 0.13, 0.2], trim);
    const drum = hull.joint([-0.5 * length, 0.84, side * 0.2 * width], 0, 0, QUARTER);
    if (look.model !== "light") drum.add("rod", [0, 0, 0], [0.38, 0.6, 0.38], armour);
  }

  const turret = look.wrecked
    ? hull.joint([-0.2, GUN_HEIGHT - 0.05, 0.25], -0.12, 0.9, 0.25)
    : hull.joint([0, GUN_HEIGHT, 0]);
  turret.add(look.model === "light" ? "dome" : "wedge", [0, 0.02, 0], [1.1 * size, 0.54, size], paint);
  const raise = look.wrecked ? -10 : (look.gunPitch ?? pitch) - pitch;
  const gun = turret.joint([0.4 * size, 0, 0], radians(raise) - QUARTER);
  const muzzle = barrel - 0.35 * (look.recoil ?? 0);
  gun.add("box", [0, 0.08, 0], [0.34, 0.34, 0.46], armour);
  gun.add("rod", [0, muzzle / 2, 0], [bore, muzzle, bore], paint);
  gun.add("rod", [0, muzzle - 0.1, 0], [1.45 * bore, 0.26, 1.45 * bore], armour);
  gun.add("rod", [0, muzzle - 0.4, 0], [1.1 * bore, 0.09, 1.1 * bore], trim);
  if (!look.inside && !look.wrecked) addFittings(turret, size, look, armour);
}

/** Metres from a tank's middle to the end of its barrel. */
export const gunReach = (model: Model) => 0.4 * BUILDS[model].turret + BUILDS[model].barrel;
