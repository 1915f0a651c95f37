import { PerspectiveCamera, Scene, WebGLRenderer } from "three";
import type { Vec3 } from "../maths";
import type { SceneData } from "../stream/types";
import { type Gestures, Input } from "./input";
import { Materials } from "./materials";
import { Quality, rendererKind } from "./quality";
import { Sketch } from "./sketch";
import { Sky } from "./sky";
import { World } from "./world";

export const NO_WEBGL =
  "This browser cannot draw in 3D: WebGL 2 is missing or switched off. " +
  "Turn on hardware acceleration in its settings, or try a current Firefox, Chrome or Safari.";

/** A canvas that fills its host and shows one world. It draws only when something has changed. */
export class Stage {
  readonly canvas = document.createElement("canvas");
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(50);
  readonly materials = new Materials();
  readonly sketch = new Sketch(this.scene, this.materials);
  readonly quality = new Quality();
  /** In CSS pixels. */
  readonly size = { width: 0, height: 0 };
  /** Set it to have the next frame drawn. */
  stale = true;
  /** True while the browser has taken the graphics context away. */
  interrupted = false;
  /** In the latest frame, with those for shadows. */
  drawCalls = 0;
  world?: World;

  private readonly sky = new Sky(this.scene);
  private readonly renderer: WebGLRenderer;
  private readonly listeners = new AbortController();
  private fitted = "";
  private request = 0;

  constructor(private readonly host: HTMLElement) {
    if (rendererKind() === "none") throw new Error(NO_WEBGL);
    const antialias = this.quality.level.shadows > 0;
    this.renderer = new WebGLRenderer({ canvas: this.canvas, antialias });
    this.renderer.shadowMap.enabled = true;
    this.renderer.info.autoReset = false;
    this.canvas.addEventListener("webglcontextlost", () => {
      this.interrupted = true;
    });
    this.canvas.addEventListener("webglcontextrestored", () => {
      [this.interrupted, this.stale] = [false, true];
    });
    host.append(this.canvas);
  }

  /** For removing listeners with the stage. */
  get disposed(): AbortSignal {
    return this.listeners.signal;
  }

  show(scene: SceneData): World {
    this.world?.dispose();
    this.world = new World(scene, this.materials);
    this.scene.add(this.world.group);
    this.stale = true;
    return this.world;
  }

  /** For as long as the stage lasts. */
  listen(gestures: Gestures): Input {
    return new Input(this.canvas, gestures, this.disposed);
  }

  /** Calls `advance` with the seconds passed on each frame, then `draw` if the stage is stale. */
  run(draw: () => void, advance?: (seconds: number) => void): void {
    let before: number | undefined;
    let drewBefore = false;
    const frame = (now: number) => {
      this.request = requestAnimationFrame(frame);
      const seconds = (now - (before ?? now)) / 1000;
      before = now;
      if (drewBefore) this.quality.measure(seconds);
      this.fit();
      // A hidden tab gets no frames, and should not leap on its return.
      advance?.(Math.min(seconds, 1));
      drewBefore = this.stale && !this.interrupted;
      if (!drewBefore) return;
      this.stale = false;
      draw();
    };
    this.request = requestAnimationFrame(frame);
  }

  /** Call after moving the camera, and before anything is projected. */
  focusOn(point: Vec3, range = this.quality.level.range): void {
    this.camera.updateMatrixWorld();
    this.sky.follow(this.camera, point, range);
  }

  render(): void {
    this.sketch.flush();
    this.world?.decals.flush();
    this.renderer.info.reset();
    this.renderer.render(this.scene, this.camera);
    this.drawCalls = this.renderer.info.render.calls;
    this.canvas.dataset.quality = this.quality.level.name;
  }

  dispose(): void {
    this.listeners.abort();
    cancelAnimationFrame(this.request);
    this.renderer.dispose();
    this.renderer.forceContextLoss();
    this.canvas.remove();
  }

  private fit(): void {
    const [width, height] = [Math.max(1, this.host.clientWidth), Math.max(1, this.host.clientHeight)];
    const { name, density, shadows } = this.quality.level;
    const wanted = `${width} ${height} ${devicePixelRatio} ${name}`;
    if (wanted === this.fitted) return;
    this.fitted = wanted;
    Object.assign(this.size, { width, height });
    this.renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, density));
    this.camera.aspect = width / height;
    this.sky.shadows = shadows;
    this.stale = true;
  }
}
