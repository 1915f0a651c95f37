// What lies beyond the map: open sea around an island, or a fence, woods and hills around a field.
import { Group } from "three";
import { ahead, between, clamp, least, mix, raised, range, scatter, type Vec3 } from "../maths";
import type { Land } from "./land";
import type { Materials } from "./materials";
import { Sketch } from "./sketch";
import { type GroundVertex, groundMesh, groundVertex } from "./terrain";

/** Metres from the map's edge. */
const RINGS = [0, 3, 10, 25, 120, 600, 20_000];
const TREE_COLOURS = [0x3f7d45, 0x2f6b48, 0x5b932b, 0x4c8433, 0x7aa23c];
const FENCE = 0x9a7650;

function borderOf(land: Land): GroundVertex[] {
  const { columns, rows } = land;
  return [
    ...range(columns).map((step) => groundVertex(land, step, 0)),
    ...range(rows).map((step) => groundVertex(land, columns, step)),
    ...range(columns).map((step) => groundVertex(land, columns - step, rows)),
    ...range(rows).map((step) => groundVertex(land, 0, rows - step)),
  ];
}

const meanOf = (lists: number[][]) =>
  lists[0].map((_, index) => lists.reduce((sum, list) => sum + list[index], 0) / lists.length);
const blend = (a: number[], b: number[], share: number) => a.map((value, at) => mix(value, b[at], share));

export function buildSurroundings(land: Land, materials: Materials): Group {
  const border = borderOf(land);
  const wet = border.filter(({ water }) => water[3] > 127);
  const atSea = wet.length > border.length / 2;
  const level = meanOf((atSea ? wet : border).map(({ position }) => position))[1];
  const meadow = meanOf(border.map(({ colour }) => colour)).map((channel) => 0.86 * channel);
  const deepest = least(wet, ({ water }) => water[1]);
  const sea = atSea && deepest ? [...deepest.water.slice(0, 3), 255] : [...meadow, 0];

  const vertices = RINGS.flatMap((margin) =>
    border.map(({ position: [x, y, z], colour, water }) => ({
      position: [
        x + margin * ((2 * x) / land.width - 1),
        mix(y, level, clamp(margin / 25)),
        z + margin * ((2 * z) / land.depth - 1),
      ],
      colour: blend(colour, meadow, clamp(margin / 3)),
      water: blend(water, sea, clamp(margin / 10) ** 0.6),
    })),
  );
  const triangles = range(vertices.length - border.length).flatMap((inner) => {
    const next = inner - (inner % border.length) + ((inner + 1) % border.length);
    return [inner, next, inner + border.length, next, next + border.length, inner + border.length];
  });
  const group = new Group().add(groundMesh(vertices, triangles, materials.ground));
  if (atSea) return group;

  const sketch = new Sketch(group, { ...materials, solid: materials.scenery });
  fence(sketch, land, border);
  countryside(sketch, land, level);
  sketch.flush();
  return group;
}

function fence(sketch: Sketch, land: Land, border: GroundVertex[]): void {
  const spacing = Math.max(1, Math.round(4 / land.cellSize));
  const onCorner = ([x, , z]: number[]) => x % land.width === 0 && z % land.depth === 0;
  const posts = border
    .filter(({ position }, index) => index % spacing === 0 || onCorner(position))
    .map(({ position: [x, y, z] }): Vec3 => ({ x, y, z }));
  posts.forEach((post, index) => {
    const next = posts[(index + 1) % posts.length];
    sketch.bar(post, raised(post, 1.25), 0.22, 0x7c5c3c);
    for (const height of [0.5, 1]) sketch.bar(raised(post, height), raised(next, height), 0.1, FENCE);
  });
}

function countryside(sketch: Sketch, land: Land, level: number): void {
  for (const index of range(1100)) {
    const x = mix(-60, land.width + 60, scatter(index, 1));
    const z = mix(-60, land.depth + 60, scatter(index, 2));
    const margin = Math.max(-x, -z, x - land.width, z - land.depth);
    const inWood = Math.sin(x / 11) + Math.cos(z / 13) + 1.6 * scatter(index, 3) > 0.9;
    if (margin < 9 || !inWood) continue;
    const foot = { x, y: mix(land.heightAt(x, z), level, clamp(margin / 25)) - 0.3, z };
    const top = raised(foot, mix(5, 10, scatter(index, 4)));
    const colour = TREE_COLOURS[index % TREE_COLOURS.length];
    const girth = 0.27 * (top.y - foot.y);
    sketch.bar(foot, between(foot, top, 0.3), 0.45, 0x6b4f36);
    sketch.cone(between(foot, top, 0.2), between(foot, top, 0.75), girth, colour);
    sketch.cone(between(foot, top, 0.5), top, 0.7 * girth, colour);
  }
  for (const index of range(36)) {
    const reach = 0.75 * land.span + mix(170, 260, scatter(index, 5));
    const foot = ahead({ ...land.centre, y: level - 1 }, 10 * index, reach);
    const height = mix(14, 46, scatter(index, 6));
    sketch.cone(foot, raised(foot, height), 45 + 1.2 * height, index % 2 ? 0x5f8a62 : 0x6f9668);
  }
}
