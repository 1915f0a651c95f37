import {
  ahead,
  drawFigure,
  type Joint,
  type MovingActor,
  type Posture,
  raised,
  range,
  type View,
} from "holmgang";
import { BOOST } from "./field";
import type { Builder, StealTower } from "./shapes";
import { drawLog } from "./timber";

const GIRTHS = { builder: 1.1, thief: 0.9, strongman: 1.5 };
const DARK = 0x23272e;

function dress(head: Joint, kind: Builder["class"], colour: number): void {
  if (kind === "builder") {
    head
      .add("ball", [0, 0.11, 0], [0.38, 0.27, 0.38], 0xffd23f)
      .add("rod", [0.04, 0.07, 0], [0.48, 0.04, 0.42], 0xffd23f);
  } else if (kind === "thief") {
    head
      .add("cone", [-0.04, 0.24, 0], [0.42, 0.36, 0.42], DARK)
      .add("rod", [0, 0.02, 0], [0.36, 0.09, 0.36], DARK);
  } else {
    head
      .add("rod", [0, 0.08, 0], [0.35, 0.07, 0.35], colour)
      .add("ball", [0.09, -0.13, 0], [0.22, 0.24, 0.28], 0x8a4b22);
  }
}

function postureOf(view: View<StealTower>, actor: MovingActor, { action, seat }: Builder): Posture {
  const posture = { ...actor, seconds: view.seconds + 0.37 * seat };
  const { end, last, header } = view.recording;
  if (view.time >= last && end?.result.winner === header.layout.team_of_seat[seat]) {
    return { ...posture, speed: 0, left: [2.9, 0, -0.5], right: [2.9, 0, -0.5] };
  }
  if (action === "jump")
    return { ...posture, speed: 0, tuck: 0.9, left: [2.7, 0.2, -0.4], right: [2.7, 0.2, -0.4] };
  if (action === "idle" || action === "run") return posture;
  const heave = Math.sin(9 * view.seconds);
  return {
    ...posture,
    crouch: 0.35 + 0.25 * heave,
    left: [1 + 0.4 * heave, 0.4, 0.2],
    right: [1 - 0.4 * heave, 0.4, 0.2],
  };
}

function drawBuilder(view: View<StealTower>, actor: MovingActor, builder: Builder): void {
  const { sketch, decals, recording, time } = view;
  const { seat, action } = builder;
  const colour = view.colourOf(seat);
  const girth = GIRTHS[builder.class];
  const { head, chest } = drawFigure(sketch, postureOf(view, actor, builder), {
    shirt: colour,
    trousers: 0x39424e,
    girth,
  });
  dress(head, builder.class, colour);
  for (const log of range(builder.load)) {
    const [back, height] = [-0.15 * girth - 0.15, 0.15 + 0.29 * log];
    drawLog(sketch, chest.point([back, height, -0.6]), chest.point([back, height, 0.6]), 0.15, log);
  }
  for (const streak of builder.boost > 0 && actor.speed > 0 ? range(3) : []) {
    const start = raised(ahead(actor.position, actor.facing + 150 + 30 * streak, 0.6), 0.4 + 0.4 * streak);
    sketch.rod(
      start,
      ahead(start, actor.facing, -1.4 - 0.4 * Math.sin(20 * view.seconds + streak)),
      0.04,
      BOOST,
      0.7,
    );
  }
  if (action === "unload" || action === "steal") {
    const takes = recording.header.rules[`${action}_time`];
    const done = recording.heldFor(time, takes, ({ players }) => players[seat].action === action);
    decals.ring(
      actor.position,
      1.3,
      0.3,
      action === "steal" ? 0xff9a62 : 0xffffff,
      1,
      -90,
      (360 * done) / (takes || 1),
    );
  }
}

export function drawBuilders(view: View<StealTower>): void {
  const { decals, actors, frame } = view;
  for (const builder of frame.players) {
    const actor = actors.get(builder.seat);
    if (!actor) continue;
    if (builder.seat !== view.inside)
      view.sketch.withSilhouette(view.silhouetteOf(builder.seat), () => drawBuilder(view, actor, builder));
    if (!view.senses || builder.seat !== view.followed || !builder.destination) continue;
    if (view.recording.header.seat !== null) continue;
    decals.trail([actor.position, builder.destination], 0.15, 0xffffff, 0.7);
    decals.ring(builder.destination, 1.3, 0.15, 0xffffff, 0.9);
  }
  for (const event of view.recording.eventsBefore(view.time, 1.5)) {
    if (event.type !== "theft") continue;
    const age = view.since(event.tick);
    const style = { colour: 0xff9a62, size: 16, lift: 30 * age, alpha: Math.min(1, 3 - 2 * age) };
    view.overlay.label(
      raised(frame.players[event.victim].warehouse.position, 3.5),
      `−${event.logs} stolen`,
      style,
    );
  }
}
