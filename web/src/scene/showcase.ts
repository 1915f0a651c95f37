import type { SceneData } from "../stream/types";
import { LEFT_BUTTON } from "./input";
import { Orbit, type Pose } from "./orbit";
import { Stage } from "./stage";

/** A stage whose camera the mouse turns, moves and zooms. */
export class OrbitStage extends Stage {
  protected orbit?: Orbit;

  constructor(host: HTMLElement) {
    super(host);
    this.listen({
      drag: (button, right, down) => this.orbit?.[button === LEFT_BUTTON ? "turn" : "pan"](right, down),
      wheel: (amount) => this.orbit?.zoom(amount),
    });
  }
}

/** A map with no match on it. */
export class Showcase extends OrbitStage {
  /** Degrees a second by which it turns on its own, where the renderer is fast enough. */
  spin = 0;
  private painted = false;

  /** The distance in `start` is a share of the map's side. */
  constructor(
    host: HTMLElement,
    private readonly start: Omit<Pose, "target">,
  ) {
    super(host);
    this.run(
      () => this.draw(),
      (seconds) => this.advance(seconds),
    );
  }

  /** The camera stays where it is, unless the map's size has changed. */
  showMap(scene: SceneData): void {
    const before = this.world?.land;
    const { land } = this.show(scene);
    const fresh = { ...this.start, target: land.centre, distance: this.start.distance * land.span };
    const sameSize = before?.width === land.width && before.depth === land.depth;
    this.orbit = new Orbit(land, this.orbit && sameSize ? this.orbit.goal : fresh);
    this.painted = false;
  }

  /** Shows a layer, with three bytes for each cell, in place of the ground's colours and the objects. */
  paint(colours?: Uint8Array): void {
    if (colours || this.painted) this.world?.paint(colours);
    this.painted = colours !== undefined;
    this.stale = true;
  }

  private advance(seconds: number): void {
    if (!this.orbit) return;
    if (this.quality.level.shadows > 0) this.orbit.goal.heading += this.spin * seconds;
    if (this.orbit.glide(seconds)) this.stale = true;
  }

  private draw(): void {
    const { camera, orbit } = this;
    if (!orbit) return;
    orbit.place(camera);
    this.focusOn(orbit.target);
    this.world?.objects.arrange(camera, [], () => !this.painted);
    this.render();
  }
}
