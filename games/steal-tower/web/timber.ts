import { between, distanceInSpace, type Sketch, type Vec3 } from "holmgang";

const BARK = [0xa9713c, 0x9a6434, 0xb67e46];
const HEARTWOOD = 0xf0d49c;

/** A log with pale cut ends. `index` varies its shade. */
export function drawLog(sketch: Sketch, from: Vec3, to: Vec3, radius: number, index = 0): void {
  const overhang = 0.015 / distanceInSpace(from, to);
  sketch.rod(from, to, radius, BARK[index % BARK.length]);
  sketch.rod(between(from, to, -overhang), between(to, from, -overhang), 0.76 * radius, HEARTWOOD);
}
