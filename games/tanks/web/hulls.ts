// The tanks, their tracks in the ground, and the camera inside one.

import {
  ahead,
  clamp,
  distance,
  type Land,
  type Moment,
  type MovingActor,
  mix,
  radians,
  raised,
  range,
  scatter,
  type Vec3,
  type View,
} from "holmgang";
import type { PerspectiveCamera } from "three";
import { isEnemy, lookOf } from "./looks";
import { GUN_HEIGHT, recent, type Tank, type Tanks } from "./shapes";
import { lookFromTank } from "./tank/eyes";
import { blended, drawTank, stanceOn } from "./tank/model";

const RECOIL_SECONDS = 0.28;
const FLASH_SECONDS = 0.16;
const RISING_SECONDS = 0.5;
const SHAKE_SECONDS = 0.35;
/** The gun is laid within a tick, which is shown over this many. */
const LAYING_TICKS = 5;
const TICKS_BETWEEN_PRINTS = 12;
const PRINTS = 30;

const calm = matchMedia("(prefers-reduced-motion)");

function gunPitchOf({ recording, time }: Moment<Tanks>, seat: number): number {
  const at = (tick: number) => recording.at(tick).frame.players[seat].gun_pitch;
  const pitches = range(LAYING_TICKS).map((ago) => mix(at(time - ago), at(time - ago + 1), time % 1));
  return pitches.reduce((sum, pitch) => sum + pitch) / LAYING_TICKS;
}

/** The point `metres` along the line of the gun. */
export function alongGun(
  moment: Moment<Tanks>,
  { seat, position, facing }: MovingActor,
  metres: number,
): Vec3 {
  const pitch = radians(gunPitchOf(moment, seat));
  return raised(ahead(position, facing, metres * Math.cos(pitch)), GUN_HEIGHT + metres * Math.sin(pitch));
}

/** From 1, just after the latest of these, down to 0. */
const freshness = (events: { age: number }[], seconds: number) =>
  1 - (events.at(-1)?.age ?? seconds) / seconds;

const recoilOf = (moment: Moment<Tanks>, seat: number) =>
  freshness(
    recent(moment, "shot", RECOIL_SECONDS).filter((shot) => shot.seat === seat && shot.weapon === "shell"),
    RECOIL_SECONDS,
  ) ** 2;

const shockOf = (moment: Moment<Tanks>, seat: number, seconds: number) =>
  freshness(
    recent(moment, "hit", seconds).filter(({ victim }) => victim === seat),
    seconds,
  );

function drawPrints(view: View<Tanks>, { seat, life }: Tank): void {
  const newest = Math.floor(view.time / TICKS_BETWEEN_PRINTS);
  const at = (print: number) => view.recording.at(print * TICKS_BETWEEN_PRINTS).frame.players[seat];
  for (let print = newest; print > Math.max(0, newest - PRINTS); print--) {
    const [now, before] = [at(print), at(print - 1)];
    if (before.life !== life || !before.alive) return;
    if (distance(now.position, before.position) < 0.2) continue;
    const age = view.since(print * TICKS_BETWEEN_PRINTS);
    for (const side of [-90, 90]) {
      const ends = [now, before].map(({ position, facing }) => ahead(position, facing + side, 0.75));
      view.decals.trail(ends, 0.42, 0x33291a, 0.26 * (1 - (newest - print) / PRINTS));
      if (age > 1 || seat === view.inside) continue;
      const dust = raised(ahead(ends[0], now.facing, -1.2), 0.2 + 0.6 * age);
      view.sketch.ball(dust, mix(0.2, 0.6 + 0.2 * scatter(print, side), age), 0xd8c8a0, 0.3 * (1 - age));
    }
  }
}

function drawHull(view: View<Tanks>, tank: Tank, actor: MovingActor): void {
  const { recording, sketch, land, seconds } = view;
  const { model, colour } = lookOf(recording.header, tank);
  const inside = tank.seat === view.inside;
  const spawn = recent(view, "spawn", RISING_SECONDS).find(
    ({ seat, tick }) => seat === tank.seat && tick > 1,
  );
  const position = raised(actor.position, spawn ? -2 * (1 - spawn.age / RISING_SECONDS) ** 2 : 0);
  const enemy = isEnemy(recording.header, tank);
  view.decals.disc(position, 1.5, 0x000000, 0.2);
  drawTank(
    sketch,
    stanceOn((x, z) => land.heightAt(x, z), position, actor.facing),
    {
      model,
      colour: blended(colour, 0xffffff, inside ? 0 : 0.8 * shockOf(view, tank.seat, FLASH_SECONDS)),
      gunPitch: gunPitchOf(view, tank.seat),
      recoil: recoilOf(view, tank.seat),
      travel: seconds * Math.sign(tank.speed) * 4,
      radar: enemy && tank.level !== "beginner" ? seconds : undefined,
      missiles: tank.missiles > 0 || (enemy && tank.level === "advanced") ? tank.missiles : undefined,
      inside,
    },
  );
}

export function drawHulls(view: View<Tanks>): void {
  for (const tank of view.frame.players) if (tank.alive) drawPrints(view, tank);
  for (const tank of view.frame.players) {
    const actor = view.actors.get(tank.seat);
    // Walls are cover, so only the followed tank shows through them.
    const silhouette = tank.seat === view.followed ? view.silhouetteOf(tank.seat) : undefined;
    if (actor && tank.alive) view.sketch.withSilhouette(silhouette, () => drawHull(view, tank, actor));
  }
}

export function placeEyes(camera: PerspectiveCamera, moment: Moment<Tanks>, land: Land): void {
  const actor = moment.actors.get(moment.followed);
  if (!actor) return;
  lookFromTank(camera, (x, z) => land.heightAt(x, z), actor.position, actor.facing);
  if (calm.matches) return;
  const shock = clamp(shockOf(moment, actor.seat, SHAKE_SECONDS));
  camera.rotateX(radians(0.35 * recoilOf(moment, actor.seat) + shock * Math.sin(45 * shock)));
  camera.rotateZ(radians(1.6 * shock * Math.cos(31 * shock)));
}
