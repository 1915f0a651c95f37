import {
  ahead,
  Chunks,
  type ChunksMessage,
  type Input,
  mix,
  openSocket,
  type Point,
  radians,
  Stage,
  turnBetween,
} from "holmgang";
import { lookFromTank } from "../tank/eyes";
import { drivingOf } from "../tank/keys";
import { drawTank, type Model } from "../tank/model";

/** The tank on one tick. */
export interface Ride {
  type: "ride";
  x: number;
  y: number;
  z: number;
  facing: number;
  pitch: number;
  roll: number;
  afloat: boolean;
  speed: number;
  travelled: number;
}

/** Chunks are cheaper than woods, so the view is longer than in a match. */
const TIMES_THE_USUAL_RANGE = 2.2;
/** Seconds in which the view closes most of the gap to the latest tick. The slope takes longer, like springs. */
const FOLLOWING = 0.03;
const SPRINGS = 0.15;
/** Metres of hull under water. */
const DRAUGHT = 0.65;
const PAINT = 0x3d86e0;
const LOST = "The connection is lost. Is holmgang still running in its terminal?";

/** Training's view and its connection. The tank is always drawn at the origin, and the land moves past. */
export class Drive extends Stage {
  readonly chunks = new Chunks(this, true);
  readonly reach = Math.round(TIMES_THE_USUAL_RANGE * this.quality.level.range);
  /** The latest tick. */
  ride?: Ride;
  failure?: string;
  /** While set, keys are ignored. */
  parked = false;
  private readonly input: Input;
  private readonly socket: WebSocket;
  private shown?: Ride;
  private sent = "";
  private seconds = 0;
  private odometer = 0;
  private draught = 0;

  constructor(
    host: HTMLElement,
    request: object,
    private readonly model: Model,
    onKey: (event: KeyboardEvent) => boolean,
  ) {
    super(host);
    this.input = this.listen({ key: onKey });
    const signal = this.disposed;
    this.socket = openSocket("games/tanks/training", {
      request: JSON.stringify({ ...request, reach: this.reach }),
    });
    this.socket.addEventListener("message", ({ data }) => this.take(data), { signal });
    this.socket.addEventListener("close", () => this.fail(LOST), { signal });
    // Keys go out as they change, however slow the frames are.
    for (const type of ["keydown", "keyup", "blur"]) addEventListener(type, () => this.steer(), { signal });
    signal.addEventListener("abort", () => this.socket.close());
    this.run(
      () => this.draw(),
      (seconds) => this.advance(seconds),
    );
  }

  private fail(message: string): void {
    this.failure ??= message;
  }

  private take(lines: string): void {
    for (const line of lines.split("\n").filter(Boolean)) {
      const message: Ride | ChunksMessage | { type: "error"; message: string } = JSON.parse(line);
      if (message.type === "ride") this.ride = message;
      else if (message.type === "error") this.fail(message.message);
      else this.chunks.take(message);
    }
    this.steer();
  }

  private steer(): void {
    const { throttle, steering } = this.parked ? { throttle: 0, steering: 0 } : drivingOf(this.input);
    const message = JSON.stringify({ type: "steer", throttle, turn: steering });
    if (message === this.sent || this.socket.readyState !== WebSocket.OPEN) return;
    this.socket.send(message);
    this.sent = message;
  }

  private advance(seconds: number): void {
    const { ride } = this;
    if (!ride) return;
    const before = this.shown ?? ride;
    const [share, sprung] = [FOLLOWING, SPRINGS].map((time) => 1 - Math.exp(-seconds / time));
    const turn = turnBetween(before.facing, ride.facing);
    this.shown = {
      ...ride,
      x: mix(before.x, ride.x, share),
      y: mix(before.y, ride.y, (share + sprung) / 2),
      z: mix(before.z, ride.z, share),
      facing: before.facing + turn * share,
      pitch: mix(before.pitch, ride.pitch, sprung),
      roll: mix(before.roll, ride.roll, sprung),
    };
    const sinking = (ride.afloat ? DRAUGHT : 0) - this.draught;
    this.draught += sinking * sprung;
    this.seconds += seconds;
    this.odometer += ride.speed * seconds;
    const gap = Math.hypot(ride.x - before.x, ride.z - before.z, turn, ride.pitch - before.pitch, sinking);
    // Rippling water is worth a frame only where frames are cheap.
    if (gap > 1e-3 || before === ride || this.quality.level.shadows > 0) this.stale = true;
  }

  private draw(): void {
    const { shown } = this;
    if (!shown) return;
    const { y, facing, pitch, roll } = shown;
    const position = { x: 0, y: y - this.draught, z: 0 };
    const gained = (point: Point, direction: number, angle: number) => {
      const unit = ahead({ x: 0, z: 0 }, direction, Math.tan(radians(angle)));
      return point.x * unit.x + point.z * unit.z;
    };
    const slope = (x: number, z: number) =>
      gained({ x, z }, facing, pitch) + gained({ x, z }, facing + 90, roll);
    this.chunks.origin = shown;
    lookFromTank(this.camera, slope, position, facing);
    const look = { model: this.model, colour: PAINT, travel: this.odometer, inside: true };
    drawTank(this.sketch, { position, facing, pitch, roll }, look);
    this.materials.seconds = this.seconds;
    this.focusOn(this.camera.position, this.reach);
    this.render();
  }
}
