// The techniques at work, made visible: state machines, A* and Bezier curves.
import {
  ahead,
  bearing,
  distance,
  INK,
  type OverlayKind,
  type Point,
  raised,
  range,
  titled,
  type View,
} from "holmgang";
import { flown } from "./effects";
import { GOLD } from "./looks";
import type { Missile, Tanks } from "./shapes";
import { TAG_HEIGHT } from "./tags";

export const OVERLAYS: OverlayKind[] = [
  { name: "states", title: "Enemy states", legend: "An arrow shows a transition just made." },
  { name: "paths", title: "A* paths", legend: "The way ahead, with a dot at each corner." },
  {
    name: "curves",
    title: "Missile curves",
    legend:
      "Yellow dots are Bezier control points, rings join segments, and white dots are the flattened curve.",
  },
];

const PATH = 0x35e0f0;
const CURVE = 0xff5fb4;
const STATES = new Map([
  ["stay", 0xb9c4d0],
  ["chase", 0xffc857],
  ["attack", 0xff7a6b],
  ["retreat", 0x7be08a],
  ["find", PATH],
  ["bezier", 0xff8fcb],
]);
const TRANSITION_TICKS = 75;

/** The state that the seat's present tank has just left, if any. */
function stateLeft({ recording, time, frame }: View<Tanks>, seat: number, state: string): string | undefined {
  for (const ago of range(TRANSITION_TICKS)) {
    const then = recording.at(time - ago);
    // Until its first turn, a new tank's seat still has the last tank's state.
    const { alive, life } = recording.at(time - ago - recording.header.layout.ticks_per_turn).frame.players[
      seat
    ];
    if (!alive || life !== frame.players[seat].life) break;
    if (then.states?.[seat] !== state) return then.states?.[seat] || undefined;
  }
  return undefined;
}

function drawStates(view: View<Tanks>): void {
  const { states } = view.recording.at(view.time);
  for (const { seat, position, absent } of view.actors.values()) {
    const state = states?.[seat];
    if (!state || absent || seat === view.inside) continue;
    const plate = STATES.get(state.toLowerCase()) ?? 0xffffff;
    const left = stateLeft(view, seat, state);
    const text = left ? `${titled(left)} → ${titled(state)}` : titled(state);
    view.overlay.label(raised(position, TAG_HEIGHT), text, { plate, colour: INK, lift: 29 });
    view.decals.ring(position, 2.5, 0.3, plate, 0.9);
    view.pins.push({ at: position, colour: plate, size: 6.5 });
  }
}

/** With a point on each metre, so that a line through them follows the ground. */
function draped({ land }: View<Tanks>, corners: Point[]) {
  return corners.flatMap((to, index) => {
    const from = corners[Math.max(0, index - 1)];
    const steps = Math.ceil(distance(from, to)) || 1;
    const along = (step: number) => ahead(from, bearing(from, to), (distance(from, to) * (step + 1)) / steps);
    return range(steps).map((step) => land.surface(along(step), 0.15));
  });
}

function drawPaths(view: View<Tanks>): void {
  const { overlay, land } = view;
  for (const { seat, path, alive } of view.frame.players) {
    const actor = view.actors.get(seat);
    if (!actor || !alive || path.length === 0) continue;
    const points = [actor.position, ...path];
    const line = draped(view, points);
    overlay.line(line, INK, { width: 5, alpha: 0.4 });
    overlay.line(line, PATH, { width: 2.5 });
    for (const corner of path) overlay.circle(land.surface(corner, 0.15), 3.5, PATH, { filled: true });
    view.traces.push({ points, colour: PATH });
  }
}

function drawCurve(view: View<Tanks>, missile: Missile): void {
  const { overlay } = view;
  const { controls, curve } = missile;
  overlay.line(controls, GOLD, { width: 1.5, dashed: true });
  overlay.line(curve, INK, { width: 5.5, alpha: 0.4 });
  overlay.line(curve, CURVE, { width: 3 });
  for (const point of curve) overlay.circle(point, 2, 0xffffff, { filled: true });
  for (const [index, point] of controls.entries()) {
    const joint = index % 3 === 0;
    if (!joint) overlay.line([point, view.land.surface(point)], GOLD, { width: 1, alpha: 0.45 });
    overlay.circle(point, joint ? 5.5 : 4.5, GOLD, { filled: !joint });
  }
  overlay.circle(flown(view, missile), 11, CURVE);
  view.traces.push({ points: curve, colour: CURVE });
}

export function drawOverlays(view: View<Tanks>): void {
  if (view.overlays.includes("paths")) drawPaths(view);
  if (view.overlays.includes("curves")) for (const missile of view.frame.missiles) drawCurve(view, missile);
  if (view.overlays.includes("states")) drawStates(view);
}
