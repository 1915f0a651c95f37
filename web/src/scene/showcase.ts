import type { SceneData } from "../stream/types";
import { Input, LEFT_BUTTON } from "./input";
import { Orbit, type Pose } from "./orbit";
import { Stage } from "./stage";

/** A map with no match on it, which the mouse turns, moves and zooms. */
export class Showcase {
  /** Degrees a second by which it turns on its own, where the renderer is fast enough. */
  spin = 0;
  private readonly stage: Stage;
  private readonly input: Input;
  private orbit?: Orbit;
  private painted = false;

  /** The distance in `start` is a share of the map's side. */
  constructor(
    host: HTMLElement,
    private readonly start: Omit<Pose, "target">,
  ) {
    this.stage = new Stage(host);
    this.input = new Input(this.stage.canvas, {
      drag: (button, right, down) => this.orbit?.[button === LEFT_BUTTON ? "turn" : "pan"](right, down),
      wheel: (amount) => this.orbit?.zoom(amount),
    });
    this.stage.run(
      (seconds) => this.advance(seconds),
      () => this.draw(),
    );
  }

  /** The camera stays where it is, unless the map's size has changed. */
  show(scene: SceneData): void {
    const before = this.stage.world?.land;
    const { land } = this.stage.show(scene);
    const fresh = { ...this.start, target: land.centre, distance: this.start.distance * land.span };
    const sameSize = before?.width === land.width && before.depth === land.depth;
    this.orbit = new Orbit(land, this.orbit && sameSize ? this.orbit.goal : fresh);
    this.painted = false;
  }

  /** Shows a layer, with three bytes for each cell, in place of the ground's colours and the objects. */
  paint(colours?: Uint8Array): void {
    if (colours || this.painted) this.stage.world?.paint(colours);
    this.painted = colours !== undefined;
    this.stage.stale = true;
  }

  dispose(): void {
    this.input.dispose();
    this.stage.dispose();
  }

  private advance(seconds: number): void {
    if (!this.orbit) return;
    if (this.stage.quality.level.shadows > 0) this.orbit.goal.heading += this.spin * seconds;
    if (this.orbit.glide(seconds)) this.stage.stale = true;
  }

  private draw(): void {
    const { stage, orbit } = this;
    if (!orbit) return;
    orbit.place(stage.camera);
    stage.focusOn(orbit.target);
    stage.world?.objects.arrange(stage.camera, [], () => !this.painted);
    stage.render();
  }
}
