import { BufferAttribute, BufferGeometry, Group, Mesh } from "three";
import type { Point } from "../maths";
import type { Stage } from "../scene/stage";
import { bytesOf, floatsOf } from "../stream/decode";
import { ChunkMaterials, levelColour } from "./materials";
import { CHUNK_SIDE, type ChunkMessage, type GridMessage } from "./messages";

/** What the server says of endless terrain. */
export type ChunksMessage = GridMessage | ChunkMessage | { type: "drop"; x: number; z: number };

export interface ChunkLook {
  /** Colours each chunk by its level of detail, and outlines it. */
  levels: boolean;
  wireframe: boolean;
}

interface Chunk {
  x: number;
  z: number;
  step: number;
  solid: Mesh;
  wires: Mesh;
}

/** What is held of one level of detail. */
export interface Tally {
  step: number;
  chunks: number;
  triangles: number;
}

/** Chunks of endless terrain. Their vertices count from their own corners, so they are exact at any distance. */
export class Chunks {
  /** Of one chunk, in metres. */
  static readonly SIDE = CHUNK_SIDE;
  private readonly group = new Group();
  private readonly materials: ChunkMaterials;
  private readonly grids = new Map<number, { vertices: Uint8Array; triangles: Uint16Array }>();
  private readonly held = new Map<string, Chunk>();
  private look: ChunkLook = { levels: false, wireframe: false };

  /** With `horizon`, the haze is round and the land sinks into it, so that its end is never seen. */
  constructor(
    private readonly stage: Stage,
    horizon: boolean,
  ) {
    this.materials = new ChunkMaterials(stage.materials.ground, horizon);
    stage.scene.add(this.group);
  }

  /** The point of the world that is drawn at the scene's origin. */
  set origin({ x, z }: Point) {
    this.group.position.set(-x, 0, -z);
  }

  take(message: ChunksMessage): void {
    this.stage.stale = true;
    if (message.type === "chunk") this.add(message);
    else if (message.type === "drop") this.drop(message);
    else {
      const triangles = new Uint16Array(bytesOf(message.triangles).buffer);
      this.grids.set(message.step, { vertices: bytesOf(message.vertices), triangles });
    }
  }

  clear(): void {
    for (const chunk of this.held.values()) this.drop(chunk);
  }

  show(look: ChunkLook): void {
    this.look = look;
    this.stage.stale = true;
    for (const chunk of this.held.values()) this.dress(chunk);
  }

  /** Each chunk's corner in metres, with its level of detail and that level's colour. */
  places(): { x: number; z: number; step: number; colour: number }[] {
    return [...this.held.values()].map(({ x, z, step }) => {
      return { x: x * CHUNK_SIDE, z: z * CHUNK_SIDE, step, colour: levelColour(step) };
    });
  }

  tallies(): Tally[] {
    const tallies = [...this.grids].map(([step, grid]) => {
      const chunks = this.places().filter((chunk) => chunk.step === step).length;
      return { step, chunks, triangles: (chunks * grid.triangles.length) / 3 };
    });
    return tallies.filter(({ chunks }) => chunks > 0).sort((a, b) => a.step - b.step);
  }

  private add({ x, z, step, ...data }: ChunkMessage): void {
    const grid = this.grids.get(step);
    if (!grid) throw new Error(`A chunk came before its grid of step ${step}.`);
    const heights = floatsOf(data.heights);
    const positions = new Float32Array(3 * heights.length);
    for (let vertex = 0; vertex < heights.length; vertex++) {
      positions[3 * vertex] = grid.vertices[2 * vertex];
      positions[3 * vertex + 1] = heights[vertex];
      positions[3 * vertex + 2] = grid.vertices[2 * vertex + 1];
    }
    const geometry = new BufferGeometry()
      .setAttribute("position", new BufferAttribute(positions, 3))
      .setAttribute("color", new BufferAttribute(bytesOf(data.colours), 3, true))
      .setAttribute("water", new BufferAttribute(bytesOf(data.water), 4, true))
      .setIndex(new BufferAttribute(grid.triangles, 1));
    const chunk = { x, z, step, solid: new Mesh(geometry), wires: new Mesh(geometry, this.materials.wires) };
    chunk.solid.position.set(x * CHUNK_SIDE, 0, z * CHUNK_SIDE);
    chunk.solid.receiveShadow = true;
    chunk.solid.add(chunk.wires);
    this.dress(chunk);
    this.drop(chunk);
    this.held.set(`${x} ${z}`, chunk);
    this.group.add(chunk.solid);
  }

  private drop({ x, z }: Point): void {
    const solid = this.held.get(`${x} ${z}`)?.solid;
    solid?.removeFromParent().geometry.dispose();
    this.held.delete(`${x} ${z}`);
  }

  private dress({ solid, wires, step }: Chunk): void {
    solid.material = this.look.levels ? this.materials.ofLevel(step) : this.materials.natural;
    wires.visible = this.look.wireframe;
  }
}
