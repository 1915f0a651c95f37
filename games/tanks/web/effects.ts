// What flies, burns and is left behind.
import { ahead, between, clamp, ease, mix, raised, range, scatter, type Vec3, type View } from "holmgang";
import { alongGun } from "./hulls";
import { DANGER, GOLD, lookOf } from "./looks";
import { recent, type Shell, type Tank, type Tanks } from "./shapes";
import { blended, drawTank, gunReach } from "./tank/model";

const WHITE_HEAT = 0xfff6d0;
const FLAME = 0xffa726;
const EMBER = 0xe8431a;
const SOOT = 0x2c2926;
const SMOKE = 0xdcdcdc;
const EARTH = 0xa08b66;

const MUZZLE_SECONDS = 0.09;
const TRAIL_TICKS = 90;
const TICKS_BETWEEN_PUFFS = 2;
/** Nothing collides with a wreck, so in an assault it soon sinks out of the way. */
const WRECK_SECONDS = 12;
const SCORCH_SECONDS = 45;

type Scene = View<Tanks>;

/** A point up to `reach` from `centre` and above it, which follows from the keys. */
function around(centre: Vec3, reach: number, seed: number, index: number): Vec3 {
  const out = ahead(centre, 360 * scatter(seed, index), reach * mix(0.3, 1, scatter(index, seed)));
  return raised(out, reach * scatter(seed + 0.5, index));
}

/** Smoke and fire thin out near the camera, so that they never blind a driver. */
const veil = (view: Scene, at: Vec3, radius: number) =>
  clamp((view.overlay.distanceTo(at) - radius - 2.5) / 2.5);

function puff(view: Scene, at: Vec3, radius: number, colour: number, alpha: number): void {
  const seen = alpha * veil(view, at, radius);
  if (seen > 0.01) view.sketch.ball(at, radius, colour, seen);
}

/** A fireball of about `size` metres with sparks, then its smoke. */
function explode(view: Scene, at: Vec3, size: number, age: number, seed: number, smoke = SOOT): void {
  const fire = age / (0.25 + 0.2 * size);
  const haze = age / (0.6 + 0.6 * size);
  for (const index of range(Math.round(4 + 3 * size))) {
    const bulk = size * mix(0.3, 0.55, scatter(index, seed + 1));
    if (fire < 1) {
      const centre = around(at, 0.8 * size * ease(fire), seed, index);
      const heat = clamp(1.1 * fire + 0.7 * scatter(index, seed + 2) - 0.35);
      const colour = heat < 0.5 ? blended(0xffe978, FLAME, 2 * heat) : blended(FLAME, EMBER, 2 * heat - 1);
      view.sketch.glow(
        centre,
        bulk * ease(4 * fire + 0.2) * (1 - fire ** 3),
        colour,
        0.9 * veil(view, centre, 0),
      );
      const spark = (share: number) =>
        raised(around(at, 3.2 * size * share, seed + 3, index), -size * share ** 2);
      view.sketch.glow(spark(0.75 * fire), 0.03 + 0.02 * size, GOLD, 1 - fire ** 2, spark(fire));
    }
    if (haze < 1) {
      const centre = raised(around(at, size * ease(haze), seed + 4, index), 1.2 * size * haze);
      puff(view, centre, bulk * mix(0.5, 1.5, haze), smoke, 0.5 * clamp(4 * haze) * (1 - haze));
    }
  }
}

/** An endless column of smoke, which has been rising for `seconds`. */
function smoulder(view: Scene, from: Vec3, seconds: number, strength: number, seed: number): void {
  for (const index of range(9)) {
    const cycles = seconds / 2.6 - index / 9;
    if (cycles < 0) continue;
    const share = cycles % 1;
    const drifted = ahead(around(from, 0.5 * share, seed + Math.floor(cycles), index), 30, 1.5 * share ** 2);
    const alpha = 0.55 * strength * clamp(8 * share) * (1 - share);
    puff(view, raised(drifted, 6 * strength * share), mix(0.25, 1.2 * strength, share), SOOT, alpha);
  }
}

function drawWreck(view: Scene, tank: Tank, age: number, sunk: number): void {
  const position = raised(tank.position, -2.2 * sunk);
  drawTank(view.sketch, { ...tank, position }, { ...lookOf(view.recording.header, tank), wrecked: true });
  smoulder(view, raised(position, 1.3), age, 1 - sunk, tank.seat);
  for (const index of range(age < WRECK_SECONDS ? 5 : 0)) {
    const share = (1.7 * age + index / 5) % 1;
    const at = raised(around(position, 0.6, tank.seat, index), 0.9 + 1.2 * share);
    const radius = 0.45 * (1 - share) * (1 - age / WRECK_SECONDS);
    view.sketch.glow(at, radius, blended(GOLD, EMBER, share), 0.85 * veil(view, at, 0));
  }
}

function drawKills(view: Scene): void {
  const { recording, decals, sketch, frame } = view;
  const kills = recent(view, "kill", SCORCH_SECONDS);
  const duel = recording.header.rules.mode === "duel";
  for (const { victim, tick, age, index } of kills) {
    const tank = recording.at(tick - 1).frame.players[victim];
    const { position } = tank;
    const soot = 0.2 * clamp((SCORCH_SECONDS - age) / 10);
    for (const radius of [3.2, 2.5, 1.7])
      decals.splat(position, radius * ease(3 * age), 0x17130f, soot, index + radius);
    if (age < 0.5) decals.ring(position, 9 * ease(2 * age), 0.7, WHITE_HEAT, 0.8 - 1.6 * age);
    explode(view, raised(position, 1), 2.8, age, index);
    for (const piece of range(age < 1.6 ? 10 : 0)) {
      const thrown = ahead(position, 36 * piece, age * mix(2, 6, scatter(index, piece)));
      const at = raised(thrown, 1.2 + age * mix(4, 8, scatter(piece, index)) - 6 * age ** 2);
      sketch.bar(at, raised(ahead(at, 700 * age + 50 * piece, 0.35), 0.2 * Math.sin(9 * age)), 0.2, SOOT);
    }
    if (!duel && age < WRECK_SECONDS && view.time >= tick)
      drawWreck(view, tank, age, clamp((age - WRECK_SECONDS) / 3 + 1));
  }
  for (const tank of duel ? frame.players.filter(({ alive }) => !alive) : []) {
    drawWreck(view, tank, kills.find(({ victim }) => victim === tank.seat)?.age ?? view.seconds, 0);
  }
}

function drawMuzzles(view: Scene): void {
  for (const { seat, weapon, position, age, index } of recent(view, "shot", 0.6)) {
    const actor = view.actors.get(seat);
    if (weapon === "missile") explode(view, raised(position, 0.6), 0.5, age, index, SMOKE);
    if (weapon === "missile" || !actor || actor.absent) continue;
    const reach = gunReach(lookOf(view.recording.header, view.frame.players[seat]).model);
    const at = (metres: number) => alongGun(view, actor, reach + metres);
    const left = 1 - age / MUZZLE_SECONDS;
    // From inside, a flash of full size would hide the target.
    const size = seat === view.inside ? 0.55 : 1;
    if (left > 0) {
      view.sketch.glow(at(-0.1), 0.45 * size, FLAME, clamp(2 * left, 0, 0.9), at(1.7));
      view.sketch.glow(at(0), 0.27 * size, WHITE_HEAT, clamp(3 * left), at(1));
    }
    puff(view, raised(at(0.3 + age), 0.7 * age), size * (0.2 + 0.7 * age), SMOKE, 0.4 * (1 - age / 0.6));
  }
}

/** Where it is `seconds` after the moment on show. */
export function flown({ time, recording }: Scene, { position, velocity }: Shell, seconds = 0): Vec3 {
  const next = { x: position.x + velocity.x, y: position.y + velocity.y, z: position.z + velocity.z };
  return between(position, next, (time % 1) / recording.ticksPerSecond + seconds);
}

function drawShell(view: Scene, shell: Shell): void {
  const at = flown(view, shell);
  const friendly = view.frame.players[shell.seat].team === view.frame.players[view.followed].team;
  const radius = (friendly ? 0.05 : 0.12) + 0.004 * view.overlay.distanceTo(at);
  const alpha = veil(view, at, 0);
  view.sketch.glow(
    flown(view, shell, -0.09),
    1.3 * radius,
    friendly ? FLAME : DANGER,
    0.7 * alpha,
    flown(view, shell, 0.015),
  );
  view.sketch.glow(at, radius, friendly ? WHITE_HEAT : 0xffb199, alpha);
  view.pins.push({ at, colour: friendly ? WHITE_HEAT : DANGER, size: 1.2 });
}

function drawMissile(view: Scene, missile: Shell): void {
  const { x, y, z } = missile.velocity;
  const at = (metres: number) => flown(view, missile, metres / (Math.hypot(x, y, z) || 1));
  view.sketch.rod(at(-0.6), at(0.35), 0.15, 0xf3eee0);
  view.sketch.cone(at(0.35), at(0.8), 0.16, DANGER);
  view.sketch.cone(at(-0.65), at(-0.15), 0.33, 0x4a515c);
  view.sketch.glow(at(-0.6), 0.24, FLAME, 0.9, at(-1.8 - 0.5 * scatter(Math.floor(view.time))));
  view.sketch.glow(at(-0.8), 0.18, WHITE_HEAT);
  view.pins.push({ at: at(0), colour: 0xffffff, size: 2.4 });
}

function drawTrails(view: Scene): void {
  const { recording, time } = view;
  const newest = TICKS_BETWEEN_PUFFS * (Math.floor(time / TICKS_BETWEEN_PUFFS) - 3);
  for (let tick = newest; tick > Math.max(0, time - TRAIL_TICKS); tick -= TICKS_BETWEEN_PUFFS) {
    const share = clamp((view.since(tick) * recording.ticksPerSecond) / TRAIL_TICKS);
    for (const { id, position } of recording.at(tick).frame.missiles) {
      puff(view, around(position, 0.5 * share, id, tick), mix(0.2, 0.6, share), 0xffffff, 0.55 * (1 - share));
    }
  }
}

export function drawEffects(view: Scene): void {
  const { frame, land } = view;
  drawKills(view);
  drawTrails(view);
  for (const { weapon, position, age, index } of recent(view, "burst", 10)) {
    const size = weapon === "missile" ? 1.5 : 0.5;
    if (age < 2) explode(view, position, size, age, index, weapon === "missile" ? SOOT : EARTH);
    if (position.y - land.heightAt(position.x, position.z) < 0.4)
      view.decals.splat(position, 1.1 * size, 0x2b2218, 0.5 * clamp((10 - age) / 4), index);
  }
  for (const { weapon, position, age, index } of recent(view, "hit", 2)) {
    explode(view, position, weapon === "missile" ? 1.7 : 0.85, age, index);
  }
  for (const { seat, alive, health, full_health } of frame.players) {
    const actor = view.actors.get(seat);
    if (actor && alive && health < 0.4 * full_health && seat !== view.inside)
      smoulder(view, raised(ahead(actor.position, actor.facing, -0.9), 1.1), view.seconds, 0.6, seat);
  }
  drawMuzzles(view);
  // Whatever is in the air at the last tick would hang there through the epilogue.
  if (view.since(view.recording.last) > 0) return;
  for (const shell of frame.shells) drawShell(view, shell);
  for (const missile of frame.missiles) drawMissile(view, missile);
}
