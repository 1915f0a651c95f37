// Metres, with y up. Bearings are degrees on the map: 0 is along +x, 90 along +z.

export interface Point {
  x: number;
  z: number;
}

export interface Vec3 extends Point {
  y: number;
}

export const radians = (angle: number) => (angle * Math.PI) / 180;
export const degrees = (angle: number) => (angle * 180) / Math.PI;
export const clamp = (value: number, low = 0, high = 1) => Math.min(high, Math.max(low, value));
export const mix = (a: number, b: number, share: number) => a + (b - a) * share;
export const ease = (share: number) => 1 - (1 - clamp(share)) ** 3;

/** The shorter turn from one bearing to another, from -180 to 180. */
export const turnBetween = (from: number, to: number) => ((((to - from) % 360) + 540) % 360) - 180;
export const bearing = (from: Point, to: Point) => degrees(Math.atan2(to.z - from.z, to.x - from.x));

/** On the ground plane. */
export const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.z - b.z);
export const distanceInSpace = (a: Vec3, b: Vec3) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

export const raised = (point: Vec3, by: number): Vec3 => ({ x: point.x, y: point.y + by, z: point.z });

export function between(a: Vec3, b: Vec3, share: number): Vec3 {
  return { x: mix(a.x, b.x, share), y: mix(a.y, b.y, share), z: mix(a.z, b.z, share) };
}

export function ahead<P extends Point>(from: P, direction: number, length: number): P {
  const angle = radians(direction);
  return { ...from, x: from.x + Math.cos(angle) * length, z: from.z + Math.sin(angle) * length };
}

/** Points of a parabola that passes `height` above the middle of the straight line. */
export function arc(from: Vec3, to: Vec3, height: number, steps = 16): Vec3[] {
  return range(steps + 1).map((step) => {
    const share = step / steps;
    return raised(between(from, to, share), 4 * height * share * (1 - share));
  });
}

export const range = (count: number) => Array.from({ length: count }, (_, index) => index);

/** From 0 to 1, and always the same for the same keys, so that effects look alike on every viewing. */
export function scatter(first: number, second = 0): number {
  const value = Math.sin(first * 12.9898 + second * 78.233) * 43758.5453;
  return value - Math.floor(value);
}

/** The item with the least measure, if that is under `limit`. */
export function least<T>(items: Iterable<T>, measure: (item: T) => number, limit = Infinity): T | undefined {
  let best: T | undefined;
  let bound = limit;
  for (const item of items) {
    const value = measure(item);
    if (value < bound) [best, bound] = [item, value];
  }
  return best;
}

/** How many items at the start pass `holds`, which must fail for all the rest. */
export function countWhile<T>(items: readonly T[], holds: (item: T) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}
