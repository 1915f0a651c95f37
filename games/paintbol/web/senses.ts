// Through a player's eyes: what it sees, hears, says and intends.

import {
  ahead,
  clamp,
  counted,
  ease,
  type Fact,
  INK,
  type Moment,
  type MovingActor,
  raised,
  teamColour,
  turnBetween,
  type View,
} from "holmgang";
import { messagesHeard, noisesHeard } from "./knowledge";
import { TALK } from "./looks";
import { wordsOf } from "./orders";
import { eyeHeight, type Item, isTeamMode, named, type PaintBol, playerIn, teamOf } from "./shapes";

const NOISE_LASTS = 2;
const TALK_LASTS = 4;

const NOISES: Record<string, [word: string, colour: number]> = {
  crouch: ["creeping", 0xffffff],
  walk: ["steps", 0xffffff],
  run: ["running", 0xffe27a],
  shoot: ["shot", 0xff9a62],
  melee: ["blow", 0xff9a62],
  throw_grenade: ["throw", 0xff9a62],
  burst: ["burst", 0xff9a62],
  communicate: ["talk", TALK],
  carry_flag: ["flag", 0xffe27a],
  take_command: ["taking command", TALK],
};

const noiseLook = (action: string) => NOISES[action] ?? [action, 0xffffff];

/** Only the latest of like noises from about one direction. */
function distinctNoises({ recording, followed, time }: Moment<PaintBol>) {
  return noisesHeard(recording, followed, time, NOISE_LASTS).filter((noise, index, all) =>
    all
      .slice(0, index)
      .every(
        (newer) =>
          newer.action !== noise.action || Math.abs(turnBetween(newer.direction, noise.direction)) > 25,
      ),
  );
}

function drawNoises(view: View<PaintBol>, me: MovingActor): void {
  const centre =
    view.inside === me.seat ? raised(ahead(me.position, me.facing, 5), 1.3) : raised(me.position, 1.2);
  const radius = view.overlay.distanceTo(centre) < 60 ? 105 : 50;
  const noises = distinctNoises(view);
  for (const [index, { direction, action, tick }] of noises.entries()) {
    const [word, colour] = noiseLook(action);
    const alpha = clamp(1.5 * (1 - view.since(tick) / NOISE_LASTS));
    const at = (turn: number, out: number) => view.overlay.onDial(centre, direction + turn, radius + out);
    view.overlay.line([at(-11, 0), at(-4, 0), at(0, 9), at(4, 0), at(11, 0)], colour, {
      width: 4,
      alpha,
    });
    const crowd = noises
      .slice(0, index)
      .filter((other) => Math.abs(turnBetween(other.direction, direction)) < 25);
    view.overlay.label(at(0, 40), word, { colour, alpha, lift: 14 * crowd.length });
  }
}

function drawReports(view: View<PaintBol>): void {
  const told = new Set<number>(playerIn(view.frame, view.followed)?.sees).add(view.followed);
  for (const { items, tick } of messagesHeard(view.recording, view.followed, view.time, TALK_LASTS)) {
    const alpha = clamp(1.5 * (1 - view.since(tick) / TALK_LASTS));
    for (const item of items) {
      if (item.type !== "player" || told.has(item.id)) continue;
      told.add(item.id);
      const colour = teamColour(item.team);
      view.decals.ring(item.position, 1, 0.2, TALK, alpha);
      view.sketch.rod(item.position, raised(item.position, 1.8), 0.3, colour, 0.45 * alpha);
      view.overlay.label(item.position, `told: ${item.team} ${item.id}`, {
        colour: TALK,
        plate: INK,
        alpha,
        lift: -16,
      });
      view.pins.push({ at: item.position, colour: TALK, size: 2.5 });
    }
  }
}

/** A ring spreads as far as each message carries. The followed seat's also lead to those who got them. */
export function drawTalk(view: View<PaintBol>): void {
  const { recording, actors, followed, hiding } = view;
  for (const event of recording.eventsBefore(view.time, 1.2)) {
    if (event.type !== "message" || (hiding && event.speaker !== followed)) continue;
    // In the team modes all talk all the time, across most of the map.
    if (isTeamMode(recording) && !(view.senses && event.speaker === followed)) continue;
    const speaker = actors.get(event.speaker);
    if (!speaker) continue;
    const share = view.since(event.tick) / 1.2;
    view.decals.ring(speaker.position, event.range * ease(share), 0.3, TALK, 0.55 * (1 - share));
    for (const seat of view.senses && !hiding ? event.hearers : []) {
      const hearer = actors.get(seat);
      if (!hearer || ![seat, event.speaker].includes(followed)) continue;
      const ends = [raised(speaker.position, 1.6), raised(hearer.position, 1.6)];
      view.overlay.line(ends, TALK, { dashed: true, alpha: 1 - share });
      if (teamOf(recording, seat) !== teamOf(recording, event.speaker)) {
        view.overlay.label(hearer.position, "overhears", { colour: TALK, lift: -16 });
      }
    }
  }
}

export function drawSenses(view: View<PaintBol>): void {
  const { recording, actors, overlay } = view;
  const { rules, seat: person } = recording.header;
  const [me, player] = [actors.get(view.followed), playerIn(view.frame, view.followed)];
  if (!me || !player) return;
  view.sight = {
    from: me.position,
    facing: me.facing,
    range: me.absent ? 0.01 : rules.sight_range,
    angle: rules.field_of_view,
    shade: view.hiding ? 0.8 : 0.55,
  };
  if (me.absent) return;
  drawNoises(view, me);
  drawReports(view);
  if (person !== null) return;

  for (const seat of player.sees) {
    const other = actors.get(seat);
    if (!other || other.absent) continue;
    const ends = [raised(me.position, eyeHeight(player.stance)), raised(other.position, 1)];
    const aimed = seat === player.aim_target;
    overlay.line(ends, aimed ? 0xffe27a : 0xffffff, { width: aimed ? 2 : 1, alpha: 0.75 });
    view.decals.ring(other.position, 1, 0.15, 0xffffff, 0.9);
  }
  if (player.destination) {
    const waypoints = player.path.toReversed();
    view.decals.trail([me.position, ...waypoints], 0.22, 0xffffff, 0.85);
    view.decals.ring(waypoints.at(-1) ?? player.destination, 0.7, 0.2, 0xffffff, 0.85);
  }
}

function summaryOf({ items, symbols }: { items: Item[]; symbols: number[] }): string {
  const orders = items.filter((item) => item.type === "order");
  const parts = items.flatMap((item) => (item.type === "player" ? [`${item.team} ${item.id}`] : []));
  parts.unshift(...wordsOf(orders));
  for (const type of ["site", "flag", "noise", "object"]) {
    const count = items.filter((item) => item.type === type).length;
    if (count > 0) parts.push(counted(count, type));
  }
  if (symbols.length > 0) parts.push(`symbols ${symbols.join(" ")}`);
  return parts.join("; ") || "an empty message";
}

export function factsOf(moment: Moment<PaintBol>): Fact[] {
  const { recording, frame, followed, time } = moment;
  const player = playerIn(frame, followed);
  if (!player) return [];
  const said = recording
    .eventsBefore(time, TALK_LASTS)
    .findLast((event) => event.type === "message" && event.speaker === followed);
  const [heard] = messagesHeard(recording, followed, time, TALK_LASTS);
  const speaker = moment.hiding ? undefined : (heard?.speaker ?? undefined);
  const overheard = speaker !== undefined && teamOf(recording, speaker) !== teamOf(recording, followed);
  const lives = isTeamMode(recording) ? "" : `${counted(player.lives ?? 0, "life", "lives")}, `;
  return [
    [
      "Has",
      player.status === "disabled"
        ? "been hit; senses nothing"
        : `${lives}${counted(player.grenades ?? 0, "grenade")}`,
    ],
    [
      "Sees",
      player.sees
        .map((seat) => named(recording, seat) + (seat === player.aim_target ? " (target)" : ""))
        .join(", "),
    ],
    ["Hears", [...new Set(distinctNoises(moment).map(({ action }) => noiseLook(action)[0]))].join(", ")],
    ["Says", said?.type === "message" ? `${summaryOf(said)} (${Math.round(said.range)}\u00a0m)` : ""],
    [
      overheard ? "Overhears" : "Is told",
      heard
        ? summaryOf(heard) +
          (speaker === undefined ? "" : ` (${overheard ? "in truth " : ""}by ${named(recording, speaker)})`)
        : "",
    ],
  ];
}
