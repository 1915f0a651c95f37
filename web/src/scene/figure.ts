// A jointed person, 1.8 m tall. In its own space it faces +x, with its right hand towards +z.
import { Euler, Matrix4, Vector3 } from "three";
import { clamp, radians, type Vec3 } from "../maths";
import type { Form, Sketch } from "./sketch";

type Triple = [number, number, number];

/** A place on a body, to which further solids and joints are fixed. */
export class Joint {
  constructor(
    private readonly sketch: Sketch,
    private readonly transform: Matrix4,
  ) {}

  static at(sketch: Sketch, { x, y, z }: Vec3, facing: number): Joint {
    return new Joint(sketch, new Matrix4().makeRotationY(-radians(facing)).setPosition(x, y, z));
  }

  /** In radians: `swing` brings what hangs down forwards, `twist` turns left, `roll` tips sideways. */
  joint(offset: Triple, swing = 0, twist = 0, roll = 0): Joint {
    const step = new Matrix4().makeRotationFromEuler(new Euler(roll, twist, swing, "YZX"));
    return new Joint(this.sketch, step.setPosition(...offset).premultiply(this.transform));
  }

  add(form: Form, centre: Triple, size: Triple, colour: number): this {
    const solid = new Matrix4().makeScale(...size).setPosition(...centre);
    this.sketch.place(form, solid.premultiply(this.transform), colour);
    return this;
  }

  point(offset: Triple): Vec3 {
    return new Vector3(...offset).applyMatrix4(this.transform);
  }
}

/** Radians forwards at the shoulder and at the elbow, and inwards across the chest. */
export type Arm = [shoulder: number, elbow: number, inwards: number];

export interface Posture {
  position: Vec3;
  facing: number;
  /** Match time, which drives the gait. */
  seconds: number;
  /** Metres a second. */
  speed: number;
  /** From 0 to 1, as are the next two. */
  crouch?: number;
  fall?: number;
  tuck?: number;
  /** Radians by which the chest turns left, and bends forwards. */
  twist?: number;
  lean?: number;
  /** Arms that are not given swing with the gait. */
  left?: Arm;
  right?: Arm;
}

export interface Outfit {
  shirt: number;
  trousers: number;
  /** 1 for an ordinary build. */
  girth?: number;
}

const SKIN = 0xe9b98f;
const BOOT = 0x2a2622;
const BONE = 0.43;

/** Returns the joints on which a game hangs its gear. */
export function drawFigure(sketch: Sketch, posture: Posture, { shirt, trousers, girth = 1 }: Outfit) {
  const { position, facing, seconds, speed, crouch = 0, fall = 0, tuck = 0, twist = 0, lean = 0 } = posture;
  const effort = clamp(speed / 6);
  const stride = clamp(speed / 1.5) * (0.35 + 0.55 * effort);
  const phase = 2 * Math.PI * seconds * (speed > 3.5 ? 1.9 : 1.3);
  const bend = 1.15 * crouch + 0.06;
  const hipHeight = 2 * BONE * Math.cos(bend) + 0.04 + 0.07 * stride * (Math.abs(Math.cos(phase)) - 0.7);

  const feet = Joint.at(sketch, position, facing).joint([0, 0.16 * fall, 0], (fall * Math.PI) / 2);
  const hips = feet.joint([-0.12 * crouch, hipHeight, 0]);
  for (const side of [-1, 1]) {
    const swing = side * Math.sin(phase) * stride * (1 - 0.5 * crouch);
    const lift = Math.max(0, side * Math.cos(phase)) * stride * 1.5 * (1 - 0.7 * crouch);
    const thigh = hips.joint([0, 0, 0.12 * side], bend + swing + tuck, 0, -0.25 * side * fall);
    thigh.add("box", [0, -BONE / 2, 0], [0.2, BONE + 0.06, 0.19], trousers);
    thigh
      .joint([0, -BONE, 0], -2 * bend - lift - 1.6 * tuck)
      .add("box", [0, -BONE / 2, 0], [0.16, BONE, 0.16], trousers)
      .add("box", [0.05, 0.03 - BONE, 0], [0.29, 0.13, 0.18], BOOT);
  }

  const stoop = lean + 0.22 * effort + 0.5 * crouch;
  const chest = hips.joint([0, 0, 0], -stoop, twist);
  chest.add("box", [0, 0.04, 0], [0.27 * girth, 0.14, 0.43 * girth], trousers);
  chest.add("box", [0, 0.35, 0], [0.29 * girth, 0.5, 0.47 * girth], shirt);
  const head = chest.joint([0, 0.75, 0], stoop, -twist).add("ball", [0, 0, 0], [0.33, 0.35, 0.33], SKIN);

  const hand = (side: number, arm?: Arm) => {
    const swinging: Arm = [-side * Math.sin(phase) * stride - stoop, 0.25 + 1.1 * effort, 0];
    const [shoulder, elbow, inwards] = arm ?? swinging;
    return chest
      .joint([0, 0.53, side * (0.235 * girth + 0.065)], shoulder + stoop, side * inwards, -side * 1.1 * fall)
      .add("box", [0, -0.12, 0], [0.15 * girth, 0.36, 0.14 * girth], shirt)
      .joint([0, -0.29, 0], elbow)
      .add("box", [0, -0.12, 0], [0.12, 0.26, 0.12], shirt)
      .joint([0, -0.29, 0])
      .add("box", [0, 0, 0], [0.12, 0.12, 0.12], SKIN);
  };
  return { head, chest, leftHand: hand(-1, posture.left), rightHand: hand(1, posture.right) };
}
