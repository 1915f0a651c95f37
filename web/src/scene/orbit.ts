import { type PerspectiveCamera, Vector3 } from "three";
import { ahead, clamp, mix, radians, raised, turnBetween, type Vec3 } from "../maths";
import type { Land } from "./land";

/** `heading` is the bearing along which the camera looks, and `pitch` the degrees by which it looks down. */
export interface Pose {
  target: Vec3;
  heading: number;
  pitch: number;
  distance: number;
}

/** What an orbit needs to know of the ground. */
export type Extent = Pick<Land, "span" | "heightAt" | "surface" | "within">;

/** With this heading the view is turned as the minimap is. */
export const NORTH = -90;

/** A camera that circles a point, and glides to wherever its `goal` is put. */
export class Orbit {
  private readonly pose: Pose;

  constructor(
    private readonly land: Extent,
    readonly goal: Pose,
  ) {
    this.pose = { ...goal };
  }

  get target(): Vec3 {
    return this.pose.target;
  }

  get heading(): number {
    return this.pose.heading;
  }

  /** By the pixels of a drag, as is `pan`. */
  turn(right: number, down: number): void {
    this.goal.heading += 0.3 * right;
    this.goal.pitch = clamp(this.goal.pitch + 0.25 * down, 4, 88);
  }

  pan(right: number, down: number): void {
    const { goal } = this;
    const scale = Math.max(goal.distance, 10) / 800;
    const moved = ahead(ahead(goal.target, goal.heading, down * scale), goal.heading - 90, right * scale);
    goal.target = this.land.surface(this.land.within(moved));
  }

  zoom(wheel: number): void {
    this.goal.distance = clamp(this.goal.distance * 1.0012 ** wheel, 3, 1.8 * this.land.span);
  }

  snap(): void {
    Object.assign(this.pose, this.goal);
  }

  /** Returns whether the camera moved. */
  glide(seconds: number): boolean {
    const { pose, goal } = this;
    const turn = turnBetween(pose.heading, goal.heading);
    const target = new Vector3().copy(pose.target);
    const left = target.distanceTo(goal.target) + Math.abs(goal.distance - pose.distance);
    if (left / (goal.distance + 1) + (Math.abs(turn) + Math.abs(goal.pitch - pose.pitch)) / 60 < 5e-4)
      return false;
    const share = 1 - Math.exp(-10 * seconds);
    pose.target = target.lerp(goal.target, share);
    pose.heading += turn * share;
    pose.pitch = mix(pose.pitch, goal.pitch, share);
    pose.distance = mix(pose.distance, goal.distance, share);
    return true;
  }

  /** Puts the camera in place, and keeps it above the ground. */
  place(camera: PerspectiveCamera): void {
    const { target, heading, pitch, distance } = this.pose;
    const angle = radians(pitch);
    const eye = raised(ahead(target, heading, -distance * Math.cos(angle)), distance * Math.sin(angle));
    camera.position.set(eye.x, Math.max(eye.y, this.land.heightAt(eye.x, eye.z) + 0.7), eye.z);
    camera.lookAt(target.x, target.y, target.z);
  }
}
