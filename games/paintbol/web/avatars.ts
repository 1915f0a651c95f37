import {
  type Arm,
  ahead,
  clamp,
  drawFigure,
  ease,
  type MovingActor,
  mix,
  type Posture,
  raised,
  type Seat,
  teamColour,
  type Vec3,
  type View,
} from "holmgang";
import { hitsSeen } from "./hits";
import { witnessed } from "./knowledge";
import { drawCloth, GOLD, POLE } from "./looks";
import { type Frame, type PaintBol, playerIn, teamOf } from "./shapes";

const GEAR = 0x23272e;
const TROUSERS = 0x39424e;
const BLOW_SECONDS = 0.45;
const LIES_FOR = 5;
const SHOWS_THROUGH_FOR = 1.5;

const CARRYING: Record<"left" | "right", Arm> = { left: [0.55, 0.75, 0.75], right: [0.1, 1.1, 0.4] };
const AIMING: typeof CARRYING = { left: [1.25, 0.35, 0.7], right: [0.65, 0.92, 0.12] };

const blend = (a: Arm, b: Arm, share: number) => a.map((angle, at) => mix(angle, b[at], share)) as Arm;

/** `splashed` is the colour of the paint on a player who was hit. */
function drawPlayer(view: View<PaintBol>, seat: Seat, posture: Posture, splashed?: number): void {
  if (seat === view.inside) return;
  const colour = view.colourOf(seat);
  const { head, chest, rightHand } = drawFigure(view.sketch, posture, { shirt: colour, trousers: TROUSERS });
  head.add("ball", [-0.03, 0.06, 0], [0.39, 0.33, 0.38], colour);
  head.add("box", [0.12, 0.02, 0], [0.14, 0.11, 0.3], 0x9fe3f2);
  head.add("box", [0.11, -0.09, 0], [0.14, 0.12, 0.24], GEAR);
  chest.add("box", [-0.19, 0.33, 0], [0.12, 0.3, 0.32], GEAR);
  chest.add("box", [0, 0.14, 0], [0.31, 0.08, 0.49], GEAR);
  // The marker lies along the forearm.
  rightHand.add("box", [0.08, -0.08, 0], [0.11, 0.4, 0.08], GEAR);
  rightHand.add("rod", [0.1, -0.45, 0], [0.055, 0.4, 0.055], 0x555c66);
  rightHand.add("ball", [0.2, -0.08, 0], [0.13, 0.22, 0.13], 0xf3f0e6);
  if (splashed !== undefined) chest.add("ball", [0.13, 0.38, 0.03], [0.14, 0.4, 0.38], splashed);
}

function postureOf(view: View<PaintBol>, actor: MovingActor): Posture {
  const { recording, time, frame } = view;
  const { seat } = actor;
  /** Goes from 0 to 1 in a fifth of a second once `holds` is true, and back likewise. */
  const eased = (holds: (frame: Frame) => boolean) => {
    const state = holds(frame);
    const share = recording.heldFor(time, 0.2, (earlier) => holds(earlier) === state) / 0.2;
    return state ? share : 1 - share;
  };
  const crouch = eased((then) => playerIn(then, seat)?.stance === "crouched");
  const aim = eased((then) => {
    const player = playerIn(then, seat);
    return !!player && (player.aim_target !== null || ["aim", "shoot"].includes(player.action));
  });
  const posture = {
    ...actor,
    seconds: view.seconds + 0.37 * seat,
    crouch,
    lean: 0,
    twist: 0,
    left: blend(CARRYING.left, AIMING.left, aim),
    right: blend(CARRYING.right, AIMING.right, aim),
  };

  for (const event of recording.eventsBefore(time + 1, BLOW_SECONDS)) {
    if ((event.type !== "shot" && event.type !== "melee") || event.seat !== seat) continue;
    const share = clamp(view.since(event.tick - 1) / BLOW_SECONDS);
    if (event.type === "shot") {
      posture.left = AIMING.left;
      posture.right = blend([0.55, 1.35, 0.12], AIMING.right, ease(share));
      posture.lean = -0.15 * (1 - ease(share));
    } else {
      posture.right = blend([2.6, 0.5, -0.5], [0.9, 0.1, 0.9], ease(1.5 * share));
      posture.twist = mix(-0.8, 0.7, ease(1.5 * share));
      posture.lean = 0.35 * Math.sin(Math.PI * share);
    }
  }
  const throws = (then: Frame) => playerIn(then, seat)?.action === "throw_grenade";
  if (throws(frame)) {
    const share = ease(recording.heldFor(time, BLOW_SECONDS, throws) / BLOW_SECONDS);
    posture.left = blend([3.4, 0.7, 0], [1.1, 0.1, 0.2], share);
    posture.twist = mix(0.6, -0.5, share);
  }
  return posture;
}

/** A hit player leaves the world at once, so its fall is drawn from the event. */
function drawFallen(view: View<PaintBol>): void {
  const { recording, time, followed, hiding } = view;
  const lying = Math.min(LIES_FOR, recording.header.rules.disabled_time);
  const drawFall = (seat: Seat, position: Vec3, tick: number, attacker?: Seat) => {
    const age = view.since(tick);
    const posture = {
      position: raised(position, -0.6 * clamp((age - lying + 0.6) / 0.6)),
      facing: playerIn(recording.at(tick - 1).frame, seat)?.facing ?? 0,
      seconds: 0,
      speed: 0,
      fall: clamp(age / 0.45) ** 2,
    };
    view.openings.push({ at: raised(position, 1), radius: 0.6 });
    const paint = attacker === undefined ? 0xf3f0e6 : view.colourOf(attacker);
    // It sinks into the ground at last, where a silhouette would still show it.
    const silhouette = age < SHOWS_THROUGH_FOR ? view.silhouetteOf(seat) : undefined;
    view.sketch.withSilhouette(silhouette, () => drawPlayer(view, seat, posture, paint));
  };
  const events = recording.eventsBefore(time, lying);
  for (const event of events) {
    for (const { victim, attacker } of hitsSeen(event, recording))
      drawFall(victim.seat, victim.position, event.tick, attacker);
    if (event.type !== "status" || (hiding && !witnessed(event, followed, recording))) continue;
    const { seat, position, tick } = event;
    const age = view.since(tick);
    if (event.status === "playing") {
      if (age < 1) view.decals.ring(position, 0.6 + 2.5 * ease(age), 0.25, view.colourOf(seat), 1 - age);
      continue;
    }
    const hit = events.find((other) => other.type === "hit" && other.victim === seat && other.tick === tick);
    drawFall(seat, position, tick, hit?.type === "hit" ? hit.attacker : undefined);
  }
}

/** What marks a captain, a flag's carrier and a shielded player. */
function drawRole(view: View<PaintBol>, { seat, position, facing }: MovingActor): void {
  const { recording, sketch, overlay, pins } = view;
  const player = playerIn(view.frame, seat);
  const team = teamOf(recording, seat);
  const outside = seat !== view.inside;
  if (player?.shielded && outside) sketch.ball(raised(position, 0.9), 1.25, 0xcfeeff, 0.22);
  if (player?.carries_flag) {
    const colour = teamColour(team === "blue" ? "red" : "blue");
    const foot = raised(ahead(position, facing, -0.3), 0.7);
    sketch.rod(foot, raised(foot, 2.6), 0.035, POLE);
    drawCloth(view, raised(foot, 2.6), 1.3, colour, facing + 125);
    view.decals.ring(position, 1.6, 0.3, colour, 0.9);
    overlay.label(raised(position, 2), "flag", { plate: colour, lift: 53, size: 11 });
    pins.push({ at: position, colour, size: 6.5, square: true });
  }
  // Only allies can tell a captain.
  if (!player?.captain || (view.senses && team !== teamOf(recording, view.followed))) return;
  view.decals.ring(position, 1.15, 0.14, GOLD, 0.9);
  if (outside) overlay.label(raised(position, 2), "★", { colour: GOLD, lift: 33, size: 16 });
  pins.push({ at: position, colour: GOLD, size: seat === view.followed ? 7.5 : 6 });
}

export function drawAvatars(view: View<PaintBol>): void {
  for (const actor of view.actors.values()) {
    if (actor.absent) continue;
    const { seat } = actor;
    view.sketch.withSilhouette(view.silhouetteOf(seat), () => drawPlayer(view, seat, postureOf(view, actor)));
    drawRole(view, actor);
  }
  drawFallen(view);
}
