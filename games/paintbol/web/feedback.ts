// What a person is shown on hitting someone, and on being hit.
import {
  clamp,
  drawHitDirection,
  drawHitMarker,
  drawHurtVignette,
  ease,
  INK,
  mix,
  raised,
  range,
  type Seat,
  type View,
} from "holmgang";
import { type Clue, cluesTo, hitsSeen } from "./hits";
import { GOLD } from "./looks";
import { HEIGHTS, named, type PaintBol, type Player, playerIn, teamOf } from "./shapes";

const MARKER_SECONDS = 0.9;
const WORDS_SECONDS = 2;
const HURT_SECONDS = 4.5;
const DIAL_PIXELS = 105;
const HURT = 0xe0342a;

function drawHitsGiven(view: View<PaintBol>, person: Seat): void {
  const { recording, overlay } = view;
  for (const event of recording.eventsBefore(view.time, WORDS_SECONDS)) {
    const age = view.since(event.tick);
    for (const { victim, attacker = person } of age < WORDS_SECONDS ? hitsSeen(event, recording) : []) {
      if (attacker !== person) continue;
      const chest = raised(victim.position, HEIGHTS[victim.stance].chest);
      if (age < MARKER_SECONDS) drawHitMarker(overlay, overlay.pin(chest), 13, age / MARKER_SECONDS);
      const isAlly = teamOf(recording, victim.seat) === teamOf(recording, person);
      overlay.label(chest, `${isAlly ? "Ally hit" : "Hit"}: ${named(recording, victim.seat)}`, {
        colour: INK,
        plate: isAlly ? 0xffffff : GOLD,
        size: 15,
        lift: 46 + 10 * ease(age),
        alpha: clamp(2 * (WORDS_SECONDS - age)),
        pinned: true,
      });
    }
  }
}

function drawClue(view: View<PaintBol>, me: Player, { direction, words, position }: Clue, alpha: number) {
  const { overlay } = view;
  const centre = raised(me.position, 1.2);
  const onDial = (out: number) => overlay.onDial(centre, direction, DIAL_PIXELS + out);
  const [middle, foot] = [overlay.project(centre), overlay.project(onDial(0))];
  if (middle && foot) drawHitDirection(overlay, middle, foot, alpha);
  const style = { plate: INK, size: 14, alpha, pinned: true };
  if (!position) {
    overlay.label(onDial(48), words, style);
    return;
  }
  view.decals.ring(position, 1, 0.25, HURT, alpha);
  view.sketch.rod(position, raised(position, 1.8), 0.3, HURT, 0.6 * alpha);
  overlay.label(raised(position, 2), words, { ...style, plate: HURT, lift: 14 });
}

/** An arc over the directions in which `me` did not look. */
function drawBlindSide(view: View<PaintBol>, me: Player, alpha: number): void {
  const { overlay } = view;
  const centre = raised(me.position, 1.2);
  const half = view.recording.header.rules.field_of_view / 2;
  const onDial = (turn: number) => overlay.onDial(centre, me.facing + turn, DIAL_PIXELS - 9);
  const points = range(41).map((step) => onDial(mix(half, 360 - half, step / 40)));
  if (half < 180) overlay.line(points, HURT, { width: 8, alpha: 0.8 * alpha });
  overlay.label(centre, "Hit from out of sight", { plate: HURT, size: 14, lift: 46, alpha, pinned: true });
}

function drawHitTaken(view: View<PaintBol>, person: Seat): void {
  const { recording } = view;
  const fall = recording
    .eventsBefore(view.time, HURT_SECONDS)
    .findLast((event) => event.type === "status" && event.seat === person && event.status !== "playing");
  const me = fall && playerIn(recording.at(fall.tick - 1).frame, person);
  if (!fall || !me) return;
  const age = view.since(fall.tick);
  drawHurtVignette(view.overlay, 0.9 * (1 - age / 2));
  if (!view.actors.get(person)?.absent) return;
  const alpha = clamp(HURT_SECONDS - age);
  const clues = cluesTo(me, recording, fall.tick - 1);
  if (!clues.some(({ position }) => position)) drawBlindSide(view, me, alpha);
  for (const clue of clues) drawClue(view, me, clue, alpha);
}

export function drawFeedback(view: View<PaintBol>): void {
  const { seat } = view.recording.header;
  if (seat === null) return;
  drawHitTaken(view, seat);
  drawHitsGiven(view, seat);
}
