// What a driver sees on the glass: the crosshair, the reload, and where foes and hits come from.
import {
  ahead,
  bearing,
  clamp,
  cssColour,
  distance,
  drawHitDirection,
  drawHitMarker,
  drawHurtVignette,
  INK,
  type MovingActor,
  type Point,
  radians,
  raised,
  turnBetween,
  type View,
} from "holmgang";
import { alongGun } from "./hulls";
import { DANGER, GOLD, lookOf } from "./looks";
import { GUN_HEIGHT, latest, recent, type Tanks } from "./shapes";

/** Metres along the gun at which the crosshair stands while no foe is sighted. */
const RESTING_RANGE = 30;
const HIT_MARK_SECONDS = 0.3;
const HURT_SECONDS = 1.6;
/** The crosshair turns red within this many metres of the mark. */
const ON_THE_MARK = 1.2;
const LOW_HEALTH = 0.28;

type Pen = CanvasRenderingContext2D;

/** Strokes the present path with a dark edge, so that it shows on any ground. */
function strokeEdged(pen: Pen, colour: number, width: number): void {
  Object.assign(pen, { strokeStyle: `${cssColour(INK)}90`, lineWidth: width + 2 });
  pen.stroke();
  Object.assign(pen, { strokeStyle: cssColour(colour), lineWidth: width });
  pen.stroke();
}

function traceSpokes(pen: Pen, angles: number[], from: number, to: number): void {
  pen.beginPath();
  for (const angle of angles.map(radians)) {
    pen.moveTo(from * Math.cos(angle), from * Math.sin(angle));
    pen.lineTo(to * Math.cos(angle), to * Math.sin(angle));
  }
}

/** A diamond where a shell would meet the foe, if that kept its course. Returns whether the gun is on it. */
function drawMark(view: View<Tanks>, me: MovingActor, foe: MovingActor): boolean {
  const pace = view.frame.players[foe.seat].speed / view.recording.header.rules.shell_speed;
  const led = (guess: Point) => ahead(foe.position, foe.facing, pace * distance(me.position, guess));
  const mark = raised(led(led(foe.position)), GUN_HEIGHT);
  const pixel = view.overlay.project(mark);
  if (!pixel) return false;
  view.overlay.paint((pen) => {
    pen.translate(pixel.x, pixel.y);
    pen.rotate(Math.PI / 4);
    pen.beginPath();
    pen.rect(-3.5, -3.5, 7, 7);
    strokeEdged(pen, 0xffffff, 1.5);
  });
  const aside = Math.sin(radians(bearing(me.position, mark) - me.facing)) * distance(me.position, mark);
  return Math.abs(aside) < ON_THE_MARK;
}

function drawCrosshair(view: View<Tanks>, me: MovingActor): void {
  const { sighted, reload } = latest(view).players[me.seat];
  const foe = sighted === null ? undefined : view.actors.get(sighted);
  const metres = foe ? distance(me.position, foe.position) : RESTING_RANGE;
  const aim = alongGun(view, me, metres);
  const pixel = view.overlay.project(aim);
  if (!pixel) return;
  const onMark = !!foe && drawMark(view, me, foe);
  const loaded = 1 - clamp((reload ?? 0) / view.recording.header.scenery.builds[me.seat].reload);
  const hit = recent(view, "hit", HIT_MARK_SECONDS).findLast(({ seat }) => seat === me.seat);
  view.overlay.paint((pen) => {
    pen.translate(pixel.x, pixel.y);
    traceSpokes(pen, [0, 90, 180], 7, 16);
    pen.moveTo(0, 0);
    pen.lineTo(0, 0.1);
    strokeEdged(pen, 0xffffff, 2);
    pen.beginPath();
    pen.arc(0, 0, 22, 0, 2 * Math.PI);
    strokeEdged(pen, onMark ? DANGER : 0xffffff, onMark ? 3 : 1.2);
    pen.beginPath();
    pen.arc(0, 0, 29, radians(125), radians(125 - 70 * loaded), true);
    strokeEdged(pen, loaded < 1 ? GOLD : 0xffffff, 3);
  });
  if (hit) drawHitMarker(view.overlay, pixel, 28, hit.age / HIT_MARK_SECONDS);
  if (foe) view.overlay.label(aim, `${Math.round(metres)} m`, { lift: -45 });
}

/** The middle of a dial whose top is straight ahead, its radius, and the angle on it towards `point`. */
function dialTowards({ overlay }: View<Tanks>, me: MovingActor, point: Point) {
  const { width, height } = overlay.size;
  const angle = radians(turnBetween(me.facing, bearing(me.position, point)) - 90);
  return { x: width / 2, y: height / 2, radius: 0.27 * Math.min(width, height), angle };
}

function drawBearings(view: View<Tanks>, me: MovingActor): void {
  const { frame, overlay, recording } = view;
  const arrow = (at: Point, colour: number, size: number, out: number) =>
    overlay.paint((pen) => {
      const { x, y, radius, angle } = dialTowards(view, me, at);
      pen.translate(x, y);
      pen.rotate(angle);
      pen.beginPath();
      pen.moveTo(radius + out, -size);
      pen.lineTo(radius + out + size, 0);
      pen.lineTo(radius + out, size);
      strokeEdged(pen, colour, 0.4 * size);
    });
  for (const tank of frame.players) {
    if (!tank.alive || tank.team === frame.players[me.seat].team) continue;
    const at = raised(tank.position, 1);
    if (overlay.inView(at)) continue;
    arrow(at, lookOf(recording.header, tank).colour, clamp(300 / distance(me.position, at), 5, 12), 20);
  }
  for (const { target, position } of frame.missiles) {
    if (target === me.seat && view.seconds % 0.4 < 0.28) arrow(position, 0xffffff, 11, 40);
  }
}

function drawHurt(view: View<Tanks>, me: MovingActor): void {
  const hits = recent(view, "hit", HURT_SECONDS).filter(({ victim }) => victim === me.seat);
  const { health, full_health } = latest(view).players[me.seat];
  const low = health < LOW_HEALTH * full_health ? 0.3 + 0.08 * Math.sin(5 * view.seconds) : 0;
  drawHurtVignette(view.overlay, Math.max(low, ...hits.map(({ age }) => 0.6 - age)));
  for (const { seat, tick, age } of hits) {
    const { x, y, radius, angle } = dialTowards(
      view,
      me,
      view.recording.at(tick).frame.players[seat].position,
    );
    const foot = { x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle) };
    drawHitDirection(view.overlay, { x, y }, foot, clamp(1.5 * (1 - age / HURT_SECONDS)));
  }
}

/** For the tank that the camera is in, or that a person drives. */
export function drawSight(view: View<Tanks>): void {
  const me = view.actors.get(view.inside ?? view.recording.header.seat ?? -1);
  if (!me || me.absent) return;
  drawHurt(view, me);
  drawBearings(view, me);
  drawCrosshair(view, me);
}
