import { Input, LEFT_BUTTON } from "../scene/input";
import { type Extent, Orbit } from "../scene/orbit";
import { Stage } from "../scene/stage";
import { type ChunkLook, Chunks } from "./chunks";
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

/** Some chunks on a stage. Several specimens may share one orbit, and then turn together. */
export class Specimen {
  readonly chunks: Chunks;
  private readonly stage: Stage;
  private readonly input: Input;
  private orbit?: Orbit;
  private drawnFrom = "";

  constructor(host: HTMLElement) {
    this.stage = new Stage(host);
    this.chunks = new Chunks(this.stage.materials.ground, false);
    this.stage.scene.add(this.chunks.group);
    this.input = new Input(this.stage.canvas, {
      drag: (button, right, down) => this.orbit?.[button === LEFT_BUTTON ? "turn" : "pan"](right, down),
      wheel: (amount) => this.orbit?.zoom(amount),
    });
    this.stage.run(
      (seconds) => this.advance(seconds),
      () => this.draw(),
    );
  }

  /** The first chunk is put in the middle. */
  show({ grids, chunks }: ChunksReply, orbit: Orbit): void {
    this.chunks.clear();
    for (const message of [...grids, ...chunks]) this.chunks.take(message);
    this.chunks.origin = { x: (chunks[0].x + 0.5) * CHUNK_SIDE, z: (chunks[0].z + 0.5) * CHUNK_SIDE };
    this.orbit = orbit;
    this.stage.stale = true;
  }

  dress(look: ChunkLook): void {
    this.chunks.show(look);
    this.stage.stale = true;
  }

  dispose(): void {
    this.input.dispose();
    this.stage.dispose();
  }

  private advance(seconds: number): void {
    const { orbit, stage } = this;
    if (!orbit) return;
    // Another specimen may have moved the orbit, so the camera itself tells whether to draw.
    orbit.glide(seconds);
    orbit.place(stage.camera);
    // A view that is taller than wide must still show the whole width.
    stage.camera.zoom = Math.min(1, stage.camera.aspect / WIDE_ENOUGH);
    const from = [...stage.camera.position, ...stage.camera.quaternion].join();
    if (from !== this.drawnFrom) stage.stale = true;
    this.drawnFrom = from;
  }

  private draw(): void {
    if (!this.orbit) return;
    this.stage.focusOn(this.orbit.target, 3000);
    this.stage.render();
  }
}
