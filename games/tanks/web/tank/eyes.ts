import { ahead, radians, raised, type Vec3 } from "holmgang";
import type { PerspectiveCamera } from "three";
import { stanceOn } from "./model";

const EYE_HEIGHT = 2.3;
const BEHIND_THE_MIDDLE = 0.85;
/** The view follows the lie of this many metres of ground each way, so that facets do not shake it. */
const SUSPENSION = 3;
/** A horizon that leans as far as the hull does makes people queasy. */
const SHARE_OF_ROLL = 0.35;
const SHARE_OF_PITCH = 0.8;
const LOOKING_DOWN = 4;

/** Puts the camera at the commander's hatch, from where the barrel and the bow are in view. */
export function lookFromTank(
  camera: PerspectiveCamera,
  heightAt: (x: number, z: number) => number,
  position: Vec3,
  facing: number,
): void {
  const { pitch, roll } = stanceOn(heightAt, position, facing, SUSPENSION);
  const hull = stanceOn(heightAt, position, facing);
  const back = ahead(position, facing, -BEHIND_THE_MIDDLE - EYE_HEIGHT * Math.sin(radians(hull.pitch)));
  const aside = ahead(back, facing + 90, -EYE_HEIGHT * Math.sin(radians(hull.roll)));
  camera.position.copy(raised(aside, EYE_HEIGHT * Math.cos(radians(Math.hypot(hull.pitch, hull.roll)))));
  camera.rotation.set(
    radians(SHARE_OF_PITCH * pitch - LOOKING_DOWN),
    -radians(facing + 90),
    radians(SHARE_OF_ROLL * roll),
    "YXZ",
  );
  camera.fov = 60;
}
