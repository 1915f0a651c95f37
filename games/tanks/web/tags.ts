// Health, level and points, over the tanks.
import { clamp, cssColour, ease, INK, raised, range, type Vec3, type View } from "holmgang";
import { GOLD, healthColour, isEnemy, levelOf, lookOf } from "./looks";
import { recent, type Tank, type Tanks } from "./shapes";

export const TAG_HEIGHT = 2.7;
const POINTS_SECONDS = 1.8;
/** What was lost in this many ticks stays on the bar, in white. */
const LOSS_TICKS = 25;

function drawTag(view: View<Tanks>, tank: Tank, at: Vec3): void {
  const { overlay, recording } = view;
  const pixel = overlay.project(at);
  if (!pixel) return;
  const width = clamp(1500 / overlay.distanceTo(at), 30, 70);
  const earlier = recording.at(view.time - LOSS_TICKS).frame.players[tank.seat];
  const enemy = isEnemy(recording.header, tank);
  const numbered = !enemy || recording.header.seat === null;
  const { colour } = lookOf(recording.header, tank);
  overlay.paint((pen) => {
    const box = (fill: string, left: number, length: number, height: number) => {
      pen.fillStyle = fill;
      pen.beginPath();
      pen.roundRect(left, -height / 2, length, height, 3);
      pen.fill();
    };
    pen.translate(Math.round(pixel.x - width / 2 + 8), Math.round(pixel.y - 8));
    box(`${cssColour(INK)}d0`, -2, width + 4, 9);
    if (earlier.life === tank.life) box("#ffffff", 0, (width * earlier.health) / tank.full_health, 5);
    box(cssColour(healthColour(tank)), 0, (width * tank.health) / tank.full_health, 5);
    box(cssColour(colour), -18, 17, 18);
    Object.assign(pen, {
      strokeStyle: "#ffffff",
      fillStyle: "#ffffff",
      lineWidth: 1.8,
      font: "700 11px system-ui",
    });
    if (numbered) pen.fillText(String(tank.seat), enemy ? width + 9 : -9.5, 0.5);
    const stripes = enemy ? levelOf(tank).stripes : 0;
    pen.beginPath();
    for (const stripe of range(stripes)) {
      const y = 4.2 * (stripe - (stripes - 1) / 2);
      pen.moveTo(-14, y + 1.6);
      pen.lineTo(-9.5, y - 1.6);
      pen.lineTo(-5, y + 1.6);
    }
    pen.stroke();
  });
}

export function drawTags(view: View<Tanks>): void {
  const { overlay, frame } = view;
  const farthestFirst = [...view.actors.values()]
    .filter(({ absent, seat }) => !absent && seat !== view.inside && seat !== view.recording.header.seat)
    .sort((a, b) => overlay.distanceTo(b.position) - overlay.distanceTo(a.position));
  for (const { seat, position } of farthestFirst)
    drawTag(view, frame.players[seat], raised(position, TAG_HEIGHT));
  for (const { position, gold, age } of recent(view, "kill", POINTS_SECONDS)) {
    const style = {
      colour: GOLD,
      size: 24,
      lift: 20 + 40 * ease(age),
      alpha: clamp(2 * (POINTS_SECONDS - age)),
    };
    if (gold > 0) overlay.label(raised(position, 2), `+${gold} gold`, style);
  }
}
