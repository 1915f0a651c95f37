import { ahead, bearing, distance, radians, raised, Stage, teamColour } from "holmgang";
import { drawTank, MODELS, stanceOn } from "../tank/model";

const HEADING = 25;
const FIELD_OF_VIEW = 30;
/** In metres. */
const SPACING = 5;
const CLEARING = 13;

/** The backdrop of the menu: tanks of the shop, parked in a clearing. It draws only when they change. */
export class Showroom extends Stage {
  private items: string[] = [];

  constructor(host: HTMLElement) {
    super(host);
    this.camera.fov = FIELD_OF_VIEW;
    this.run(() => this.draw());
  }

  /** One stands beside the menu. Several stand in a row, above their cards. */
  park(items: string[]): void {
    this.items = items;
    this.stale = true;
  }

  private draw(): void {
    const { world, camera, size, sketch, items } = this;
    if (!world) return;
    const { land, objects } = world;
    const inRow = items.length > 1;

    // The row is as wide as the cards, whose widest is in career.css.
    const metresAcross = inRow
      ? SPACING * items.length * Math.max(1.06, size.width / 960)
      : Math.max(11.5, 6 * camera.aspect);
    const away = metresAcross / camera.aspect / (2 * Math.tan(radians(FIELD_OF_VIEW / 2)));
    const target = raised(land.centre, 1);
    const eye = land.surface(ahead(target, HEADING, -away));
    camera.position.set(eye.x, Math.max(eye.y + 1, target.y + 0.14 * away), eye.z);
    camera.lookAt(target.x, target.y, target.z);
    const [right, down] = inRow ? [0, -0.11] : [0.25, 0.1];
    camera.setViewOffset(
      size.width,
      size.height,
      -right * size.width,
      -down * size.height,
      size.width,
      size.height,
    );
    this.focusOn(target);

    items.forEach((item, index) => {
      const place = ahead(land.centre, HEADING + 90, SPACING * (index - (items.length - 1) / 2));
      const model = MODELS.find((name) => name === item) ?? "heavy";
      const stance = stanceOn((x, z) => land.heightAt(x, z), land.surface(place), bearing(place, eye) + 42);
      drawTank(sketch, stance, { model, colour: teamColour("blue"), gunPitch: 7 });
    });
    objects.arrange(
      camera,
      [],
      ({ bounds: { center } }) => distance(center, target) > CLEARING && distance(center, eye) > away,
    );
    this.render();
  }
}
