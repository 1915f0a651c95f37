import {
  BoxGeometry,
  Color,
  ConeGeometry,
  CylinderGeometry,
  IcosahedronGeometry,
  type Material,
  Matrix4,
  type Object3D,
  Quaternion,
  Vector3,
} from "three";
import type { Vec3 } from "../maths";
import { Batch } from "./batch";
import type { Materials } from "./materials";

/** Each fills the cube of side 1 around the origin. Round ones stand along y. */
const FORMS = {
  box: new BoxGeometry(),
  ball: new IcosahedronGeometry(0.5, 1),
  rod: new CylinderGeometry(0.5, 0.5, 1, 8),
  cone: new ConeGeometry(0.5, 1, 7),
  /** A box, and a rod, that narrow towards the top. */
  wedge: new CylinderGeometry(0.72 * Math.SQRT1_2, Math.SQRT1_2, 1, 4).rotateY(Math.PI / 4),
  dome: new CylinderGeometry(0.36, 0.5, 1, 8).rotateY(Math.PI / 8),
};

export type Form = keyof typeof FORMS;

/** A silhouette comes after all that may hide its body, and before that body, which so does not hide itself. */
const RENDER_ORDER = { silhouette: 1, body: 2 };

const WHITE = new Color(0xffffff);
const UP = new Vector3(0, 1, 0);
const matrix = new Matrix4();
const turn = new Quaternion();
const middle = new Vector3();
const axis = new Vector3();
const size = new Vector3();

/**
 * Solids that last for one frame. Nothing is kept between frames, so any moment can be drawn after any other.
 * All copies of a form share a draw call. Colours are 0xRRGGBB.
 */
export class Sketch {
  private readonly batches = new Map<string, Batch>();
  private silhouette?: number;

  constructor(
    private readonly parent: Object3D,
    private readonly materials: Pick<Materials, "solid" | "translucent" | "glowing" | "silhouette">,
  ) {}

  place(form: Form, transform: Matrix4, colour: number, alpha = 1): void {
    const { solid, translucent, silhouette } = this.materials;
    const { elements } = transform;
    if (alpha < 1 || this.silhouette === undefined) {
      this.batchOf(form, alpha >= 1 ? solid : translucent).add(elements, colour, alpha);
    } else {
      this.batchOf(form, silhouette, RENDER_ORDER.silhouette).add(elements, this.silhouette);
      this.batchOf(form, solid, RENDER_ORDER.body).add(elements, colour);
    }
  }

  /** Where something hides the solids that `draw` gives, they show through it in a pale `colour`, if there is one. */
  withSilhouette(colour: number | undefined, draw: () => void): void {
    this.silhouette = colour === undefined ? undefined : new Color(colour).lerp(WHITE, 0.3).getHex();
    draw();
    this.silhouette = undefined;
  }

  /** A ball that shines by itself, as fire does. With `to` it is drawn out to that point. */
  glow(at: Vec3, radius: number, colour: number, alpha = 1, to?: Vec3): void {
    if (to) spanning(at, to, 2 * radius);
    else matrix.makeScale(2 * radius, 2 * radius, 2 * radius).setPosition(at.x, at.y, at.z);
    this.batchOf("ball", this.materials.glowing).add(matrix.elements, colour, alpha);
  }

  ball(at: Vec3, radius: number, colour: number, alpha = 1): void {
    matrix.makeScale(2 * radius, 2 * radius, 2 * radius).setPosition(at.x, at.y, at.z);
    this.place("ball", matrix, colour, alpha);
  }

  rod(from: Vec3, to: Vec3, radius: number, colour: number, alpha = 1): void {
    this.place("rod", spanning(from, to, 2 * radius), colour, alpha);
  }

  /** A rod with a square section. */
  bar(from: Vec3, to: Vec3, width: number, colour: number, alpha = 1): void {
    this.place("box", spanning(from, to, width), colour, alpha);
  }

  cone(base: Vec3, tip: Vec3, radius: number, colour: number, alpha = 1): void {
    this.place("cone", spanning(base, tip, 2 * radius), colour, alpha);
  }

  flush(): void {
    for (const batch of this.batches.values()) batch.flush();
  }

  private batchOf(form: Form, material: Material, renderOrder = 0): Batch {
    const key = form + material.uuid + renderOrder;
    let batch = this.batches.get(key);
    if (!batch) {
      batch = new Batch(this.parent, FORMS[form], material, material === this.materials.solid, renderOrder);
      this.batches.set(key, batch);
    }
    return batch;
  }
}

function spanning(from: Vec3, to: Vec3, width: number): Matrix4 {
  const length = Math.max(1e-4, axis.copy(to).sub(from).length());
  turn.setFromUnitVectors(UP, axis.divideScalar(length));
  return matrix.compose(middle.copy(from).lerp(to, 0.5), turn, size.set(width, length, width));
}
