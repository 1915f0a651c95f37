import type { Ray } from "three";
import { clamp, type Point, type Vec3 } from "../maths";
import { bytesOf, floatsOf } from "../stream/decode";
import type { SceneData } from "../stream/types";

/** A scene's terrain, decoded. */
export class Land {
  readonly columns: number;
  readonly rows: number;
  readonly cellSize: number;
  readonly width: number;
  readonly depth: number;
  readonly heights: Float32Array;
  readonly colours: Uint8Array;
  readonly water: Uint8Array;

  constructor(scene: SceneData) {
    this.columns = scene.columns;
    this.rows = scene.rows;
    this.cellSize = scene.cell_size;
    this.width = scene.columns * scene.cell_size;
    this.depth = scene.rows * scene.cell_size;
    this.heights = floatsOf(scene.heights);
    this.colours = bytesOf(scene.colours);
    this.water = bytesOf(scene.water);
  }

  get span(): number {
    return Math.max(this.width, this.depth);
  }

  get centre(): Vec3 {
    return this.surface({ x: this.width / 2, z: this.depth / 2 });
  }

  /** Beyond the map, the height at its edge. */
  heightAt(x: number, z: number): number {
    const u = clamp(x / this.cellSize, 0, this.columns - 1e-4);
    const v = clamp(z / this.cellSize, 0, this.rows - 1e-4);
    const [s, t] = [u % 1, v % 1];
    const near = Math.floor(v) * (this.columns + 1) + Math.floor(u);
    const far = near + this.columns + 2;
    const side = this.heights[s > t ? near + 1 : far - 1];
    const [more, less] = s > t ? [s, t] : [t, s];
    return this.heights[near] * (1 - more) + side * (more - less) + this.heights[far] * less;
  }

  surface({ x, z }: Point, lift = 0): Vec3 {
    return { x, y: this.heightAt(x, z) + lift, z };
  }

  /** The nearest point on the map. */
  within({ x, z }: Point): Point {
    return { x: clamp(x, 0, this.width), z: clamp(z, 0, this.depth) };
  }

  /** Where the ray meets the ground. One that passes over it gives a point far along. */
  hit({ origin, direction }: Ray): Vec3 {
    const point = origin.clone();
    for (let step = 0; step < 400; step++) {
      const above = point.y - this.heightAt(point.x, point.z);
      if (above < 0.02 || point.distanceTo(origin) > 4 * this.span) break;
      point.addScaledVector(direction, Math.max(0.05, above * 0.6));
    }
    return this.surface(point);
  }
}
