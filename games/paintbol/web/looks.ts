// Colours and shapes that several drawings share.
import { ahead, Joint, type Point, range, teamColour, type Vec3, type View } from "holmgang";
import type { PaintBol, Team } from "./shapes";

export const TALK = 0x7fe8e0;
export const EAVESDROPPING = 0xff9a62;
export const DECOY = 0xd7a6ff;
export const GOLD = 0xffc857;
export const POLE = 0xe8e4da;
export const NEUTRAL = 0x66717f;

export const ownerColour = (owner: Team | null | undefined) => (owner ? teamColour(owner) : NEUTRAL);

export const circle = (centre: Point, radius: number) =>
  range(25).map((step) => ahead(centre, 15 * step, radius));

/** A cloth that hangs from `top`, and waves towards the bearing `wind`. */
export function drawCloth(view: View<PaintBol>, top: Vec3, width: number, colour: number, wind = 30): void {
  const strips = 6;
  const [length, height] = [width / strips, 0.62 * width];
  let joint = Joint.at(view.sketch, top, wind);
  for (const strip of range(strips)) {
    joint = joint.joint([strip && length, 0, 0], 0, 0.3 * Math.sin(4 * view.seconds - 1.1 * strip));
    joint.add("box", [length / 2, -height / 2, 0], [1.04 * length, height, 0.04], colour);
  }
}
