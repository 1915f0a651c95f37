import { BufferAttribute, BufferGeometry, Group, type Material, Mesh } from "three";
import { clamp } from "../maths";
import type { Land } from "./land";

/** So that what is out of view is skipped, at few draw calls. */
const CHUNKS_A_SIDE = 5;
const SMALLEST_CHUNK = 40;

export interface GroundVertex {
  position: number[];
  /** sRGB bytes. */
  colour: number[];
  /** sRGB bytes, then 0 for dry to 255 for wet. */
  water: number[];
}

/** The cells that a vertex blends, as offsets and weights. The outer ones round off a shore's steps. */
const NEIGHBOURS = [-2, -1, 0, 1].flatMap((down) =>
  [-2, -1, 0, 1].map((across) => {
    const weight = (offset: number) => (offset === -1 || offset === 0 ? 5 : 1);
    return { across, down, weight: weight(across) * weight(down) };
  }),
);

/** Land and water are blended apart, so that the shader can draw a crisp shore between them. */
export function groundVertex(land: Land, column: number, row: number): GroundVertex {
  const dry = [0, 0, 0, 0];
  const wet = [0, 0, 0, 0];
  for (const { across, down, weight } of NEIGHBOURS) {
    const cell = cellAt(land, column + across, row + down);
    const sum = land.water[cell] ? wet : dry;
    for (let channel = 0; channel < 3; channel++) sum[channel] += weight * land.colours[3 * cell + channel];
    sum[3] += weight;
  }
  const mean = (sum: number[]) => [sum[0] / sum[3], sum[1] / sum[3], sum[2] / sum[3]];
  return {
    position: [column * land.cellSize, land.heights[row * (land.columns + 1) + column], row * land.cellSize],
    colour: mean(dry[3] ? dry : wet),
    water: [...mean(wet[3] ? wet : dry), (255 * wet[3]) / (wet[3] + dry[3])],
  };
}

function cellAt(land: Land, column: number, row: number): number {
  return clamp(row, 0, land.rows - 1) * land.columns + clamp(column, 0, land.columns - 1);
}

export function groundMesh(vertices: GroundVertex[], triangles: number[], material: Material): Mesh {
  const positions = new Float32Array(3 * vertices.length);
  const colours = new Uint8Array(3 * vertices.length);
  const water = new Uint8Array(4 * vertices.length);
  vertices.forEach((vertex, index) => {
    positions.set(vertex.position, 3 * index);
    colours.set(vertex.colour, 3 * index);
    water.set(vertex.water, 4 * index);
  });
  const geometry = new BufferGeometry()
    .setAttribute("position", new BufferAttribute(positions, 3))
    .setAttribute("color", new BufferAttribute(colours, 3, true))
    .setAttribute("water", new BufferAttribute(water, 4, true))
    .setIndex(triangles);
  geometry.computeVertexNormals();
  const mesh = new Mesh(geometry, material);
  mesh.receiveShadow = true;
  return mesh;
}

/** The very triangles that the game plays on. `paint`, three bytes a cell, replaces their colours. */
export function buildTerrain(land: Land, material: Material, paint?: Uint8Array): Group {
  const vertexAt = (column: number, row: number): GroundVertex => {
    const vertex = groundVertex(land, column, row);
    if (!paint) return vertex;
    const first = 3 * cellAt(land, column, row);
    return { ...vertex, colour: [...paint.subarray(first, first + 3)], water: [0, 0, 0, 0] };
  };
  const group = new Group();
  const side = Math.max(SMALLEST_CHUNK, Math.ceil(Math.max(land.columns, land.rows) / CHUNKS_A_SIDE));
  for (let top = 0; top < land.rows; top += side) {
    for (let left = 0; left < land.columns; left += side) {
      const [across, down] = [Math.min(side, land.columns - left), Math.min(side, land.rows - top)];
      const vertices: GroundVertex[] = [];
      const triangles: number[] = [];
      for (let row = 0; row <= down; row++) {
        for (let column = 0; column <= across; column++) {
          const [near, far] = [vertices.length, vertices.length + across + 2];
          if (row < down && column < across) triangles.push(near, far, near + 1, near, far - 1, far);
          vertices.push(vertexAt(left + column, top + row));
        }
      }
      group.add(groundMesh(vertices, triangles, material));
    }
  }
  return group;
}
