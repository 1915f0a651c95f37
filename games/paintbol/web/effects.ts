// Paint in flight and where it lands.

import {
  ahead,
  between,
  clamp,
  distance,
  distanceInSpace,
  ease,
  least,
  mix,
  raised,
  range,
  rounded,
  scatter,
  type Timed,
  type Vec3,
  type View,
} from "holmgang";
import { ON_THE_BODY } from "./hits";
import { knownGrenades, witnessed } from "./knowledge";
import {
  type Event,
  type Grenade,
  isTeamMode,
  type PaintBol,
  playerIn,
  SHOT_RANGE_IN_SIGHTS,
} from "./shapes";

const PAINT_LASTS = 60;
const MOST_MARKS = 150;
const TRACER_SECONDS = 0.7;
/** No team's colour, since a burst hits everyone. */
const GRENADE_PAINT = 0xff5fb4;
export const DANGER = 0xffb020;

type Of<Type> = Timed<Extract<Event, { type: Type }>>;

/** Drops that fly from a point and fall, while `share` goes from 0 to 1. */
function spray(view: View<PaintBol>, from: Vec3, reach: number, share: number, colour: number, seed: number) {
  if (share <= 0 || share >= 1) return;
  for (const drop of range(Math.round(clamp(9 * reach, 10, 60)))) {
    const out = ahead(
      from,
      360 * scatter(seed, drop),
      reach * mix(0.3, 1, scatter(drop, seed)) * ease(share),
    );
    const height = reach * mix(0.1, 0.6, scatter(seed + 1, drop)) * 4 * share * (1 - share);
    view.sketch.ball(raised(out, height), (0.05 + 0.025 * reach) * (1 - share ** 3), colour);
  }
}

function drawShot(view: View<PaintBol>, { seat, from, to, tick, index }: Of<"shot">, fade: number): void {
  const { sketch, recording, land } = view;
  const colour = view.colourOf(seat);
  const flight = clamp(view.time - (tick - 1));
  const age = view.since(tick);
  const length = distanceInSpace(from, to);
  if (age < TRACER_SECONDS) {
    const muzzle = between(raised(from, -0.25), to, clamp(0.9 / length));
    const tip = between(muzzle, to, flight);
    const width = 0.025 + 0.0008 * view.overlay.distanceTo(muzzle);
    sketch.rod(muzzle, tip, width, colour, 0.9 * (1 - clamp(age / TRACER_SECONDS)));
    if (flight < 1) sketch.ball(tip, 0.14, colour);
  }
  const struckNothing = length > SHOT_RANGE_IN_SIGHTS * recording.header.rules.sight_range - 0.5;
  if (age < 0 || struckNothing) return;
  spray(view, to, 1, age / 0.5, colour, index);
  const struckPlayer = recording
    .at(tick - 1)
    .frame.players.some(({ position }) => distance(position, to) < ON_THE_BODY);
  const grown = ease(age / 0.2);
  if (struckPlayer || to.y - land.heightAt(to.x, to.z) < 0.3) {
    view.decals.splat(to, (struckPlayer ? 1.1 : 0.6) * grown, colour, 0.85 * fade, index);
  } else if (recording.header.seat === null && !view.hiding) {
    // With senses alone, what it struck may be undiscovered, and the paint would hang in the air.
    sketch.ball(to, 0.17 * grown * fade, colour);
  }
}

function drawBurst(view: View<PaintBol>, { position, tick, index }: Of<"burst">, fade: number): void {
  const radius = view.recording.header.rules.grenade_radius;
  const colour = GRENADE_PAINT;
  const age = view.since(tick);
  if (age < 0) return;
  if (age < 0.6) view.sketch.ball(position, radius * ease(age / 0.35), colour, 0.55 * (1 - age / 0.6));
  spray(view, position, radius, age / 1.1, colour, index);
  for (const blot of range(14)) {
    const out = blot === 0 ? 0 : radius * mix(0.3, 0.95, scatter(blot, index));
    const size = (blot === 0 ? 0.22 : mix(0.06, 0.14, scatter(index, blot))) * radius;
    const grown = ease((age - (0.5 * out) / radius) / 0.3);
    view.decals.splat(ahead(position, 137.5 * blot, out), size * grown, colour, 0.8 * fade, index + blot);
  }
}

function drawMelee(view: View<PaintBol>, { seat, tick }: Of<"melee">): void {
  const { melee_range: reach, melee_arc: arc } = view.recording.header.rules;
  const share = view.since(tick - 1) / 0.5;
  const player = playerIn(view.recording.at(tick).frame, seat);
  if (!player || share >= 1) return;
  const sweep = arc * ease(2 * share);
  view.decals.ring(
    player.position,
    reach,
    0.6 * reach,
    0xffffff,
    0.7 * (1 - share),
    player.facing - arc / 2,
    sweep,
  );
}

function drawPoints(view: View<PaintBol>, { attacker, victim, points, tick }: Of<"hit">): void {
  const age = view.since(tick);
  if (age < 0 || age > 2) return;
  const at = playerIn(view.recording.at(tick).frame, victim)?.position;
  const style = {
    plate: view.colourOf(attacker),
    size: 15,
    lift: 30 * ease(age),
    alpha: clamp(2 * (2 - age)),
  };
  if (at) view.overlay.label(raised(at, 2), `${points > 0 ? "+" : ""}${rounded(points)}`, style);
}

/** Grenades have no names, so one is followed from tick to tick by nearness. */
function sameGrenade(view: View<PaintBol>, tick: number, near: Vec3): Grenade | undefined {
  const { recording } = view;
  const step = (1.5 * recording.header.rules.grenade_speed) / recording.ticksPerSecond;
  return least(recording.at(tick).frame.grenades, ({ position }) => distanceInSpace(position, near), step);
}

function drawGrenade(view: View<PaintBol>, { position, landed }: Grenade): void {
  const now = Math.floor(view.time);
  const next = sameGrenade(view, now + 1, position)?.position ?? position;
  const at = raised(between(position, next, view.time - now), 0.12);
  view.sketch.ball(at, 0.2, landed && view.seconds % 0.3 < 0.15 ? 0xffffff : DANGER);
  view.pins.push({ at, colour: DANGER, size: 2.5 });
  if (landed) {
    const radius = view.recording.header.rules.grenade_radius;
    view.decals.disc(at, radius, DANGER, 0.16);
    view.decals.ring(at, radius, 0.18, DANGER, 0.9);
    return;
  }
  const trail = [at, position];
  for (let tick = now - 1; tick >= 0 && trail.length < 40; tick--) {
    const earlier = sameGrenade(view, tick, trail[trail.length - 1]);
    if (!earlier || earlier.landed) break;
    trail.push(earlier.position);
  }
  view.overlay.line(trail.reverse(), DANGER, { width: 3, dashed: true });
}

export function drawEffects(view: View<PaintBol>): void {
  const { recording, time, frame, followed, hiding } = view;
  // An attack begins on the tick before the one that reports it.
  for (const event of recording.eventsBefore(time + 0.999, PAINT_LASTS).slice(-MOST_MARKS)) {
    if (hiding && !witnessed(event, followed, recording)) continue;
    const fade = clamp((PAINT_LASTS - view.since(event.tick)) / 10);
    if (event.type === "shot") drawShot(view, event, fade);
    if (event.type === "burst") drawBurst(view, event, fade);
    if (event.type === "melee") drawMelee(view, event);
    if (event.type === "hit" && !isTeamMode(recording)) drawPoints(view, event);
  }
  for (const grenade of hiding ? knownGrenades(frame, followed) : frame.grenades) drawGrenade(view, grenade);
}
