import {
  BufferAttribute,
  BufferGeometry,
  Color,
  DoubleSide,
  DynamicDrawUsage,
  Mesh,
  MeshBasicMaterial,
} from "three";
import { ahead, bearing, clamp, distance, mix, type Point, radians, range, scatter } from "../maths";
import type { Land } from "./land";

const MOST_VERTICES = 90_000;
/** Of six vertices each, which leaves room for the other marks. */
const MOST_GRID_PIECES = 8000;
const LIFT = 0.07;

/** Flat marks that hug the ground and last for one frame, all in one draw call. Later ones lie on top. */
export class Decals {
  private readonly positions = new BufferAttribute(new Float32Array(3 * MOST_VERTICES), 3);
  private readonly colours = new BufferAttribute(new Float32Array(4 * MOST_VERTICES), 4);
  private readonly colour = new Color();
  private alpha = 1;
  private count = 0;

  readonly mesh = new Mesh(
    new BufferGeometry()
      .setAttribute("position", this.positions.setUsage(DynamicDrawUsage))
      .setAttribute("color", this.colours.setUsage(DynamicDrawUsage)),
    new MeshBasicMaterial({
      vertexColors: true,
      transparent: true,
      depthWrite: false,
      side: DoubleSide,
      forceSinglePass: true,
      polygonOffset: true,
      polygonOffsetFactor: -2,
      polygonOffsetUnits: -4,
    }),
  );

  constructor(private readonly land: Land) {
    this.mesh.frustumCulled = false;
    this.mesh.renderOrder = -1;
  }

  /** `radius` is the outer one. It runs for `sweep` degrees from the bearing `from`. */
  ring(centre: Point, radius: number, width: number, colour: number, alpha = 1, from = 0, sweep = 360): void {
    this.dip(colour, alpha);
    const steps = Math.ceil((clamp(radius * 6, 24, 160) * sweep) / 360);
    const inner = Math.max(0, radius - width);
    for (let step = 0; step < steps; step++) {
      const [a, b] = [from + (sweep * step) / steps, from + (sweep * (step + 1)) / steps];
      const corners = [ahead(centre, a, inner), ahead(centre, a, radius), ahead(centre, b, radius)];
      this.polygon(...corners, ahead(centre, b, inner));
    }
  }

  disc(centre: Point, radius: number, colour: number, alpha = 1): void {
    const bands = Math.ceil(clamp(radius / 1.5, 1, 6));
    for (let band = 1; band <= bands; band++)
      this.ring(centre, (radius * band) / bands, radius / bands, colour, alpha);
  }

  /** A blot with drops around it. Its shape follows from `seed`. */
  splat(centre: Point, radius: number, colour: number, alpha: number, seed: number): void {
    this.dip(colour, alpha);
    const rim = (angle: number) => {
      const lobe = (count: number) => Math.sin(count * radians(angle) + 7 * scatter(seed, count));
      return ahead(centre, angle, radius * (0.8 + 0.09 * lobe(3) + 0.11 * lobe(5) + 0.07 * lobe(7)));
    };
    for (let angle = 0; angle < 360; angle += 10) this.polygon(centre, rim(angle), rim(angle + 10));
    for (let drop = 20; drop < 24; drop++) {
      const at = ahead(centre, 360 * scatter(seed, drop), radius * mix(1.15, 1.7, scatter(drop, seed)));
      this.polygon(...range(7).map((corner) => ahead(at, (360 * corner) / 7, radius * 0.13)));
    }
  }

  /** Dashes along the points. They are measured from the end, so they stay put while the start moves. */
  trail(points: Point[], width: number, colour: number, alpha = 1): void {
    this.dip(colour, alpha);
    for (let leg = points.length - 1; leg > 0; leg--) {
      const [from, to] = [points[leg], points[leg - 1]];
      const [direction, length] = [bearing(from, to), distance(from, to)];
      const edge = (along: number, side: number) =>
        ahead(ahead(from, direction, Math.min(along, length)), direction + side, width / 2);
      for (let along = 0; along < length; along += 1) {
        this.polygon(edge(along, 90), edge(along, -90), edge(along + 0.6, -90), edge(along + 0.6, 90));
      }
    }
  }

  /** Squares from the corner, row by row along x. Each is cut into pieces that follow the ground. */
  grid(corner: Point, size: number, columns: number, alphas: number[], colour: number): void {
    const shown = alphas.filter((alpha) => alpha > 0).length;
    const cuts = clamp(Math.floor(Math.sqrt(MOST_GRID_PIECES / shown)), 1, Math.ceil(size));
    for (const [cell, alpha] of alphas.entries()) {
      if (alpha <= 0) continue;
      this.dip(colour, alpha);
      const at = (across: number, down: number) => ({
        x: corner.x + size * ((cell % columns) + across / cuts),
        z: corner.z + size * (Math.floor(cell / columns) + down / cuts),
      });
      for (const x of range(cuts))
        for (const z of range(cuts)) this.polygon(at(x, z), at(x + 1, z), at(x + 1, z + 1), at(x, z + 1));
    }
  }

  flush(): void {
    this.mesh.geometry.setDrawRange(0, this.count);
    this.mesh.visible = this.count > 0;
    for (const attribute of this.count > 0 ? [this.positions, this.colours] : []) {
      attribute.addUpdateRange(0, this.count * attribute.itemSize);
      attribute.needsUpdate = true;
    }
    this.count = 0;
  }

  private dip(colour: number, alpha: number): void {
    this.colour.setHex(colour);
    this.alpha = alpha;
  }

  private polygon(...corners: Point[]): void {
    const { r, g, b } = this.colour;
    for (let last = 2; last < corners.length && this.count < MOST_VERTICES; last++) {
      for (const { x, z } of [corners[0], corners[last - 1], corners[last]]) {
        this.positions.setXYZ(this.count, x, this.land.heightAt(x, z) + LIFT, z);
        this.colours.setXYZW(this.count++, r, g, b, this.alpha);
      }
    }
  }
}
