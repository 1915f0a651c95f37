// Endless terrain on the wire, as README.md describes it.

export { CHUNK_SIDE, DETAIL_STEPS } from "../common";

export interface GridMessage {
  type: "grid";
  step: number;
  vertices: string;
  triangles: string;
}

export interface ChunkMessage {
  type: "chunk";
  x: number;
  z: number;
  step: number;
  heights: string;
  colours: string;
  water: string;
}

export interface ChunksReply {
  grids: GridMessage[];
  chunks: ChunkMessage[];
  heightmap: { side: number; greys: string };
}
