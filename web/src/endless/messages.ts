// Endless terrain on the wire, as README.md describes it.

export const CHUNK_SIDE = 240;
export const DETAIL_STEPS = [1, 2, 4, 6, 8, 10, 12];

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
