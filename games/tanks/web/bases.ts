import { ahead, ease, raised, range, teamColour, type Vec3, type View } from "holmgang";
import { recent, type Tanks } from "./shapes";

const PAD_RADIUS = 6;
const BEAM_SECONDS = 1.2;

/** A pad with lamps and a flag. It is flat and open, since nothing of it stops a tank or a shell. */
function drawBase({ decals, sketch, land, seconds, pins }: View<Tanks>, centre: Vec3, colour: number): void {
  // They overlap, or the ground would show between them.
  for (const step of range(PAD_RADIUS)) decals.ring(centre, step + 1, 1.1, 0x59616a);
  decals.ring(centre, 2.6, 0.3, colour, 0.9);
  for (const index of range(8)) {
    decals.ring(centre, PAD_RADIUS, 0.6, colour, 0.95, 45 * index, 25);
    const foot = land.surface(ahead(centre, 45 * index + 35, PAD_RADIUS));
    sketch.rod(foot, raised(foot, 0.5), 0.1, 0x2b2f36);
    sketch.glow(raised(foot, 0.6), 0.2, colour, 0.7 + 0.3 * Math.sin(4 * seconds + index));
  }
  const mast = land.surface(ahead(centre, 35, PAD_RADIUS + 0.6));
  sketch.rod(mast, raised(mast, 11), 0.09, 0xd9dde2);
  const fold = (step: number, height: number) =>
    raised(ahead(ahead(mast, 30, 0.4 * step), 120, 0.05 * step * Math.sin(step - 5 * seconds)), height);
  for (const step of range(8)) {
    const half = 1 - step / 9;
    sketch.bar(fold(step + 0.5, 9.9 - half), fold(step + 0.5, 9.9 + half), 0.36, colour);
  }
  pins.push({ at: centre, colour, size: 4.5, square: true });
}

export function drawBases(view: View<Tanks>): void {
  const { rules, scenery, layout } = view.recording.header;
  if (rules.mode !== "assault") return;
  for (const [team, centre] of scenery.bases.entries())
    drawBase(view, centre, teamColour(layout.teams[team], team));
  for (const { seat, position, age } of recent(view, "spawn", BEAM_SECONDS)) {
    if (seat === 0 || seat === view.inside) continue;
    const left = 1 - age / BEAM_SECONDS;
    view.sketch.glow(raised(position, -6), 2 * left, 0xffe2c0, 0.6 * left, raised(position, 22));
    view.decals.ring(position, PAD_RADIUS * ease(1 - left), 0.5, 0xffffff, left);
  }
}
