import { Vector3 } from "three";
import { radians, type Vec3 } from "../maths";
import type { Stage } from "./stage";

export interface Pixel {
  x: number;
  y: number;
}

export interface LabelStyle {
  colour?: number;
  /** The colour of a plate behind the text. Without one the text is outlined. */
  plate?: number;
  size?: number;
  alpha?: number;
  /** Pixels above the point. */
  lift?: number;
  /** Whether it waits at the screen's edge while its point is out of view. */
  pinned?: boolean;
}

export const cssColour = (colour: number) => `#${colour.toString(16).padStart(6, "0")}`;
export const INK = 0x10161f;

/** Text and lines at points of the world, drawn flat over it, so that they stay sharp and in sight. */
export class Overlay {
  readonly canvas = document.createElement("canvas");
  private readonly pen = this.canvas.getContext("2d") as CanvasRenderingContext2D;

  constructor(private readonly stage: Stage) {
    this.canvas.className = "overlay";
    stage.canvas.after(this.canvas);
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

  /** The point's pixel or, if that is out of view, the one at the screen's edge that lies towards it. */
  pin(point: Vec3): Pixel {
    const seen = this.fromCamera(point);
    const { x, y } = this.toPixel(seen.setZ(Math.min(seen.z, -0.01)));
    const [across, down] = [this.stage.size.width / 2, this.stage.size.height / 2];
    const beyond = Math.max(1, Math.abs(x - across) / (across - 40), Math.abs(y - down) / (down - 85));
    return { x: across + (x - across) / beyond, y: down + (y - down) / beyond };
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

  label(at: Vec3, text: string, style: LabelStyle = {}): void {
    const pixel = style.pinned ? this.pin(at) : this.project(at);
    if (!pixel) return;
    const { colour = 0xffffff, plate, size = 12, alpha = 1, lift = 0 } = style;
    const { pen } = this;
    const [x, y] = [pixel.x, pixel.y - lift];
    pen.font = `600 ${size}px system-ui, sans-serif`;
    pen.globalAlpha = alpha;
    if (plate === undefined) {
      Object.assign(pen, { strokeStyle: `${cssColour(INK)}d0`, lineWidth: 3.5 });
      pen.strokeText(text, x, y);
    } else {
      const width = pen.measureText(text).width + 12;
      pen.fillStyle = cssColour(plate);
      pen.beginPath();
      pen.roundRect(x - width / 2, y - size / 2 - 3.5, width, size + 6, 5);
      pen.fill();
    }
    pen.fillStyle = cssColour(colour);
    pen.fillText(text, x, y);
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

  private fromCamera(point: Vec3): Vector3 {
    return new Vector3().copy(point).applyMatrix4(this.stage.camera.matrixWorldInverse);
  }

  private toPixel(seen: Vector3): Pixel {
    const { x, y } = seen.applyMatrix4(this.stage.camera.projectionMatrix);
    return { x: ((1 + x) / 2) * this.stage.size.width, y: ((1 - y) / 2) * this.stage.size.height };
  }
}
