import type { PerspectiveCamera } from "three";
import type { Actor, Game } from "../games/game";
import { ahead, distance, radians, raised, turnBetween, type Vec3 } from "../maths";
import { LEFT_BUTTON } from "../scene/input";
import type { Land } from "../scene/land";
import { NORTH, Orbit } from "../scene/orbit";

export const CAMERAS = { follow: "Follow", free: "Free", top: "Top", eyes: "Eyes" };
export type CameraMode = keyof typeof CAMERAS;

const EYE_HEIGHT = 1.65;
/** Degrees aside from straight behind, so that a player does not hide what is ahead of it. */
const OVER_THE_SHOULDER = 18;
/** Further than this, the camera cuts instead of gliding. */
const LONGEST_GLIDE = 30;

/** The ways of looking at a match. */
export class Cameras {
  readonly orbit: Orbit;
  private current: CameraMode = "follow";
  private subject?: Actor;
  /** Whether it turns with the followed player. That ends when the user turns it. */
  private trailing: boolean;
  private cutting = true;

  constructor(
    private readonly land: Land,
    private readonly style: Game["camera"],
  ) {
    this.orbit = new Orbit(land, { ...style, target: land.centre, heading: NORTH });
    this.trailing = style.trails;
  }

  get mode(): CameraMode {
    return this.current;
  }

  set mode(mode: CameraMode) {
    const { goal } = this.orbit;
    const { centre, span } = this.land;
    if (mode === "top")
      Object.assign(goal, { target: centre, heading: NORTH, pitch: 89.9, distance: 1.3 * span });
    if (mode === "free") Object.assign(goal, { target: centre, pitch: 38, distance: 0.95 * span });
    if (mode === "follow") Object.assign(goal, { pitch: this.style.pitch, distance: this.style.distance });
    this.trailing = this.style.trails;
    this.current = mode;
  }

  get focus(): Vec3 {
    return this.orbit.target;
  }

  get roaming(): boolean {
    return this.current === "free" || this.current === "top";
  }

  /** The next move is made at once, as after a seek. */
  cut(): void {
    this.cutting = true;
  }

  holdHeading(): void {
    this.trailing = false;
  }

  drag(button: number, right: number, down: number): void {
    if (this.current === "top" || (this.current === "free" && button !== LEFT_BUTTON)) {
      this.orbit.pan(right, down);
    } else {
      this.orbit.turn(right, down);
      this.holdHeading();
    }
  }

  /** `played` is how many seconds of the match passed meanwhile. Returns whether the camera moved. */
  advance(seconds: number, played: number, subject?: Actor): boolean {
    const { goal } = this.orbit;
    this.subject = subject ?? this.subject;
    if (subject && !this.roaming) {
      const target = raised(subject.position, 1.4);
      this.cutting ||=
        distance(target, goal.target) > LONGEST_GLIDE && goal.distance < 3 * this.style.distance;
      goal.target = target;
      const share = this.cutting ? 1 : 1 - Math.exp(-0.7 * Math.min(seconds, played));
      if (this.trailing)
        goal.heading += share * turnBetween(goal.heading, subject.facing - OVER_THE_SHOULDER);
    }
    if (!this.cutting) return this.orbit.glide(seconds);
    this.cutting = false;
    this.orbit.snap();
    return true;
  }

  place(camera: PerspectiveCamera): void {
    camera.fov = this.current === "eyes" ? 70 : 50;
    this.orbit.place(camera);
    if (this.current !== "eyes" || !this.subject) return;
    const eyes = raised(this.subject.position, this.subject.eyeHeight ?? EYE_HEIGHT);
    const { x, y, z } = raised(ahead(eyes, this.subject.facing, 1), -radians(4));
    camera.position.copy(eyes);
    camera.lookAt(x, y, z);
  }
}
