import { type Extent, Orbit } from "../scene/orbit";
import { OrbitStage } from "../scene/showcase";
import { Chunks } from "./chunks";
import { CHUNK_SIDE, type ChunksReply } from "./messages";

const WIDE_ENOUGH = 1.12;

/** Level ground of this side, around the origin. */
function levelExtent(span: number): Extent {
  const inside = (value: number) => Math.min(span / 2, Math.max(-span / 2, value));
  return {
    span,
    heightAt: () => 0,
    surface: ({ x, z }) => ({ x, y: 0, z }),
    within: ({ x, z }) => ({ x: inside(x), z: inside(z) }),
  };
}

export const orbitOver = (span: number) =>
  new Orbit(levelExtent(span), {
    target: { x: 0, y: 0, z: 0 },
    heading: -90,
    pitch: 42,
    distance: 1.45 * span,
  });

/** Some chunks on a stage. Several previews may share one orbit, and then turn together. */
export class Preview extends OrbitStage {
  readonly chunks = new Chunks(this, false);
  private drawnFrom = "";

  constructor(host: HTMLElement) {
    super(host);
    this.run(
      () => this.draw(),
      (seconds) => this.advance(seconds),
    );
  }

  /** The first chunk is put in the middle. */
  showChunks({ grids, chunks }: ChunksReply, orbit: Orbit): void {
    this.chunks.clear();
    for (const message of [...grids, ...chunks]) this.chunks.take(message);
    this.chunks.origin = { x: (chunks[0].x + 0.5) * CHUNK_SIDE, z: (chunks[0].z + 0.5) * CHUNK_SIDE };
    this.orbit = orbit;
  }

  private advance(seconds: number): void {
    const { orbit, camera } = this;
    if (!orbit) return;
    // Another preview may have moved the orbit, so the camera itself tells whether to draw.
    orbit.glide(seconds);
    orbit.place(camera);
    // A view that is taller than wide must still show the whole width.
    camera.zoom = Math.min(1, camera.aspect / WIDE_ENOUGH);
    const from = [...camera.position, ...camera.quaternion].join();
    if (from !== this.drawnFrom) this.stale = true;
    this.drawnFrom = from;
  }

  private draw(): void {
    if (!this.orbit) return;
    this.focusOn(this.orbit.target, 3000);
    this.render();
  }
}
