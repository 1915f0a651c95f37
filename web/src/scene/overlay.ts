import { Vector3 } from "three";
import { radians, type Vec3 } from "../maths";
import { cssColour, INK } from "./ink";
import { drawLabels, type Label, type LabelStyle } from "./labels";
import { type Box, boxAround, contains, grown, lastFreeTowards, type Pixel } from "./layout";
import type { Stage } from "./stage";

export { cssColour, INK, type Pixel };

/** In pixels, as are the next two. A point nearer than this to the screen's edge is out of view. */
const RIM = 8;
/** From a pin to the screen's edge, or to a panel. */
const PIN_MARGIN = 22;
const POINTER_SIZE = 10;

/** Text and lines at points of the world, drawn flat over it, so that they stay sharp and in sight. */
export class Overlay {
  readonly canvas = document.createElement("canvas");
  private readonly pen = this.canvas.getContext("2d") as CanvasRenderingContext2D;
  /** What lies over the canvas. Labels and pointers keep clear of it. */
  panels: Box[] = [];
  private labels: Label[] = [];
  private pointers: Box[] = [];

  constructor(private readonly stage: Stage) {
    this.canvas.className = "overlay";
    stage.canvas.after(this.canvas);
  }

  /** In CSS pixels. */
  get size(): { width: number; height: number } {
    return this.stage.size;
  }

  clear(): void {
    const { canvas, pen } = this;
    const [width, height] = [this.stage.size.width, this.stage.size.height].map((side) =>
      Math.round(side * devicePixelRatio),
    );
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, this.stage.size.width, this.stage.size.height);
    Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round", lineCap: "round" });
  }

  /** Undefined for a point behind the camera. */
  project(point: Vec3): Pixel | undefined {
    const seen = this.fromCamera(point);
    return seen.z < 0 ? this.toPixel(seen) : undefined;
  }

  /** Whether the point is on the screen, and behind no panel. */
  inView(point: Vec3): boolean {
    const pixel = this.project(point);
    if (!pixel || !contains(grown(this.screen, -RIM), pixel)) return false;
    return !this.panels.some((panel) => contains(panel, pixel));
  }

  /** The point's pixel or, if that is out of view, the one at the edge of the view that lies towards it. */
  pin(point: Vec3): Pixel {
    const seen = this.fromCamera(point);
    if (this.inView(point)) return this.toPixel(seen);
    // What is behind the camera belongs at the bottom.
    if (seen.z > -0.01) seen.set(seen.x, seen.y - seen.z, -0.01);
    const panels = this.panels.map((panel) => grown(panel, PIN_MARGIN));
    return lastFreeTowards(this.toPixel(seen), grown(this.screen, -PIN_MARGIN), panels);
  }

  /** An arrowhead at the edge of the view, if the point is out of view. `size` is half its length in pixels. */
  pointer(at: Vec3, colour: number, { size = POINTER_SIZE, alpha = 1 } = {}): void {
    if (this.inView(at)) return;
    const pin = this.pin(at);
    this.pointers.push(boxAround(pin, size));
    this.paint((pen) => {
      pen.translate(pin.x, pin.y);
      pen.rotate(this.outwards(pin));
      pen.beginPath();
      pen.moveTo(size, 0);
      pen.lineTo(-size, 0.9 * size);
      pen.lineTo(-0.5 * size, 0);
      pen.lineTo(-size, -0.9 * size);
      pen.closePath();
      Object.assign(pen, { strokeStyle: cssColour(INK), lineWidth: 6, globalAlpha: alpha });
      pen.stroke();
      Object.assign(pen, { strokeStyle: "#ffffff", lineWidth: 3.5, fillStyle: cssColour(colour) });
      pen.stroke();
      pen.fill();
    });
  }

  /** The point that appears `pixels` from `centre`, on a dial whose top is the way the camera looks. */
  onDial(centre: Vec3, direction: number, pixels: number): Vec3 {
    const { camera, size } = this.stage;
    const right = new Vector3().setFromMatrixColumn(camera.matrixWorld, 0);
    const angle = radians(direction) - Math.atan2(right.z, right.x);
    const metres = (2 * pixels * this.distanceTo(centre) * Math.tan(radians(camera.fov / 2))) / size.height;
    const offset = new Vector3(Math.cos(angle), -Math.sin(angle), 0).multiplyScalar(metres);
    return offset.applyQuaternion(camera.quaternion).add(centre);
  }

  distanceTo(point: Vec3): number {
    return this.stage.camera.position.distanceTo(point);
  }

  /** Labels move aside for panels and for each other. Pinned ones have the right of way, and then later ones. */
  label(at: Vec3, text: string, style: LabelStyle = {}): void {
    const { pinned = false, plate, alpha, pointer } = style;
    const anchor = pinned ? this.pin(at) : this.project(at);
    if (!anchor || !text) return;
    const pointing = pinned && !this.inView(at) ? this.outwards(anchor) : undefined;
    this.labels.push({ ...style, text, anchor, pointing });
    if (pinned && plate !== undefined) this.pointer(at, plate, { alpha, size: pointer });
  }

  line(points: Vec3[], colour: number, { width = 2, alpha = 1, dashed = false } = {}): void {
    const { pen } = this;
    Object.assign(pen, { strokeStyle: cssColour(colour), lineWidth: width, globalAlpha: alpha });
    pen.setLineDash(dashed ? [3, 7] : []);
    pen.beginPath();
    const near = -this.stage.camera.near;
    let joined = false;
    for (let index = 1; index < points.length; index++) {
      const [from, to] = [this.fromCamera(points[index - 1]), this.fromCamera(points[index])];
      const [cutsStart, cutsEnd] = [from.z > near, to.z > near];
      if (cutsStart && cutsEnd) continue;
      if (cutsStart) from.lerp(to, (near - from.z) / (to.z - from.z));
      if (cutsEnd) to.lerp(from, (near - to.z) / (from.z - to.z));
      const [start, end] = [this.toPixel(from), this.toPixel(to)];
      if (!joined) pen.moveTo(start.x, start.y);
      pen.lineTo(end.x, end.y);
      joined = !cutsEnd;
    }
    pen.stroke();
    pen.setLineDash([]);
  }

  /** `radius` is in pixels. */
  circle(at: Vec3, radius: number, colour: number, { filled = false, alpha = 1 } = {}): void {
    const pixel = this.project(at);
    if (!pixel) return;
    const { pen } = this;
    Object.assign(pen, { strokeStyle: cssColour(filled ? INK : colour), fillStyle: cssColour(colour) });
    Object.assign(pen, { lineWidth: filled ? 1 : 2.5, globalAlpha: alpha });
    pen.beginPath();
    pen.arc(pixel.x, pixel.y, radius, 0, 2 * Math.PI);
    if (filled) pen.fill();
    pen.stroke();
  }

  /** Lends the pen, for what is drawn in pixels of the screen. */
  paint(draw: (pen: CanvasRenderingContext2D, size: { width: number; height: number }) => void): void {
    this.pen.save();
    this.pen.globalAlpha = 1;
    draw(this.pen, this.stage.size);
    this.pen.restore();
  }

  /** Ends the frame: finds room for its labels, and draws them. */
  flush(): void {
    drawLabels(this.pen, this.labels, this.screen, [...this.panels, ...this.pointers]);
    [this.labels, this.pointers] = [[], []];
  }

  private get screen(): Box {
    return { left: 0, top: 0, right: this.stage.size.width, bottom: this.stage.size.height };
  }

  /** The angle from the screen's middle, in radians. */
  private outwards({ x, y }: Pixel): number {
    return Math.atan2(y - this.stage.size.height / 2, x - this.stage.size.width / 2);
  }

  private fromCamera(point: Vec3): Vector3 {
    return new Vector3().copy(point).applyMatrix4(this.stage.camera.matrixWorldInverse);
  }

  private toPixel(seen: Vector3): Pixel {
    const { x, y } = seen.applyMatrix4(this.stage.camera.projectionMatrix);
    return { x: ((1 + x) / 2) * this.stage.size.width, y: ((1 - y) / 2) * this.stage.size.height };
  }
}
