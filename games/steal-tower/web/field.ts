// What lies about: logs, boosters and trampolines.
import { ahead, arc, bearing, distance, ease, Joint, raised, scatter, type View } from "holmgang";
import { JUMP_HEIGHT, type Site, type StealTower } from "./shapes";
import { drawLog } from "./timber";

export const BOOST = 0x3fe0f0;
const GLOW = 0xffe9a8;
const SPRING = 0xf25fb0;

function drawItem(view: View<StealTower>, { id, kind, position }: Site): void {
  const { sketch, decals, recording, time, seconds } = view;
  if (!view.frame.items.includes(id)) {
    decals.ring(position, 0.6, 0.08, 0xffffff, 0.25);
    return;
  }
  const size = ease(
    recording.heldFor(time, 0.4, ({ items }) => items.includes(id)) / 0.4 + Number(seconds < 0.4),
  );
  const middle = raised(position, 0.5 + 0.08 * Math.sin(2.5 * seconds + id));
  const colour = kind === "log" ? GLOW : BOOST;
  decals.disc(position, 1, colour, 0.3);
  decals.ring(position, 1, 0.08, colour, 0.9);
  view.pins.push({ at: position, colour, size: 2.2 });
  if (kind === "log") {
    const turn = 360 * scatter(id) + 20 * seconds;
    drawLog(
      sketch,
      ahead(middle, turn, 0.01 + 0.75 * size),
      ahead(middle, turn, -0.75 * size),
      0.23 * size,
      id,
    );
  } else {
    const waist = raised(middle, 0.4);
    for (const tip of [-0.6, 0.6]) sketch.cone(waist, raised(waist, tip * size), 0.42 * size, BOOST);
  }
}

function drawTrampolines(view: View<StealTower>): void {
  const { sketch, decals, recording } = view;
  const jumps = recording.eventsBefore(view.time, 1).filter((event) => event.type === "jump");
  for (const { position, landing } of recording.header.scenery.trampolines) {
    const jump = jumps.findLast(({ from }) => distance(from, position) < 1);
    const age = jump ? view.since(jump.tick) : 1;
    const pad = Joint.at(sketch, position, bearing(position, landing));
    pad.add("rod", [0, 0.16, 0], [2, 0.2, 2], SPRING);
    pad.add(
      "rod",
      [0, 0.2 + 0.3 * Math.abs(Math.sin(14 * age)) * (1 - age), 0],
      [1.55, 0.16, 1.55],
      0x2b303a,
    );
    for (const side of [-1, 1]) {
      pad.joint([0.4, 0.29, 0], 0, 0.75 * side).add("box", [-0.3, 0, 0], [0.7, 0.02, 0.14], 0xffffff);
    }
    for (const dot of arc(position, landing, JUMP_HEIGHT, 14).slice(1, -1))
      sketch.ball(dot, 0.09, SPRING, 0.75);
    decals.ring(landing, 0.7, 0.12, SPRING, 0.8);
    view.pins.push({ at: position, colour: SPRING, size: 2.2 });
  }
}

export function drawField(view: View<StealTower>): void {
  for (const site of view.recording.header.scenery.sites) if (site.kind !== "warehouse") drawItem(view, site);
  drawTrampolines(view);
}
