// Finds room on the screen for labels and pointers. All is in CSS pixels, with y down.
import { clamp, mix } from "../maths";

export interface Pixel {
  x: number;
  y: number;
}

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** A label that moves down would cover what it names, so that counts as so many times further. */
const COST_OF_SINKING = 1.6;
const GAP = 1;

export function grown({ left, top, right, bottom }: Box, x: number, y = x): Box {
  return { left: left - x, top: top - y, right: right + x, bottom: bottom + y };
}

export const boxAround = ({ x, y }: Pixel, across: number, down = across) =>
  grown({ left: x, top: y, right: x, bottom: y }, across, down);

export function moved({ left, top, right, bottom }: Box, { x, y }: Pixel): Box {
  return { left: left + x, top: top + y, right: right + x, bottom: bottom + y };
}

/** Its edges are outside it. */
export const contains = ({ left, top, right, bottom }: Box, { x, y }: Pixel) =>
  x > left && x < right && y > top && y < bottom;

/** The least shift that brings all `boxes` into `room` and clear of those `taken`, if there is one within `reach`. */
export function shiftToFit(boxes: Box[], room: Box, taken: Box[], reach: number): Pixel | undefined {
  // Both of these are boxes of shifts.
  const allowed = {
    left: Math.max(...boxes.map(({ left }) => room.left - left)),
    top: Math.max(...boxes.map(({ top }) => room.top - top)),
    right: Math.min(...boxes.map(({ right }) => room.right - right)),
    bottom: Math.min(...boxes.map(({ bottom }) => room.bottom - bottom)),
  };
  const barred = boxes
    .flatMap((box) =>
      taken.map((other) => ({
        left: other.left - box.right - GAP,
        top: other.top - box.bottom - GAP,
        right: other.right - box.left + GAP,
        bottom: other.bottom - box.top + GAP,
      })),
    )
    .filter((shifts) => contains(grown(shifts, reach), { x: 0, y: 0 }));
  // On each axis, the least shift is none, or ends at an edge.
  const xs = [0, ...barred.flatMap(({ left, right }) => [left, right])].map((x) =>
    clamp(x, allowed.left, allowed.right),
  );
  const ys = [0, ...barred.flatMap(({ top, bottom }) => [top, bottom])].map((y) =>
    clamp(y, allowed.top, allowed.bottom),
  );
  let best: Pixel | undefined;
  let bound = reach ** 2;
  for (const x of xs) {
    for (const y of ys) {
      const cost = x ** 2 + (y > 0 ? COST_OF_SINKING * y : y) ** 2;
      if (cost < bound && !barred.some((shifts) => contains(shifts, { x, y })))
        [best, bound] = [{ x, y }, cost];
    }
  }
  return best;
}

/** The last pixel on the way from the middle of `room` to `goal` that is in it, and in no `taken` box. */
export function lastFreeTowards(goal: Pixel, room: Box, taken: Box[]): Pixel {
  const middle = { x: mix(room.left, room.right, 0.5), y: mix(room.top, room.bottom, 0.5) };
  const [x, y] = [goal.x - middle.x, goal.y - middle.y];
  const at = (share: number) => ({ x: middle.x + share * x, y: middle.y + share * y });
  const edge = 1 / Math.max(1, Math.abs(x / (room.right - middle.x)), Math.abs(y / (room.bottom - middle.y)));
  const step = 1 / Math.hypot(x, y);
  for (let share = edge; share > 0; share -= step) {
    const pixel = at(share);
    if (!taken.some((box) => contains(box, pixel))) return pixel;
  }
  return at(edge);
}
