// Orders in talk: what they say, and who heard them.
import { arc, clamp, ease, INK, type Moment, raised, type Seat, type Timed, type View } from "holmgang";
import { DECOY, EAVESDROPPING, GOLD, TALK } from "./looks";
import {
  type Event,
  type Match,
  type Order,
  type PaintBol,
  playerIn,
  roundStart,
  sitesIn,
  teamOf,
} from "./shapes";

const ORDER_SHOWS = 4;

/** A message that sends others of the speaker's team somewhere. */
export interface Given {
  tick: number;
  speaker: Seat;
  range: number;
  orders: Order[];
  /** The speaker was not the captain. */
  decoy: boolean;
  allies: Seat[];
  eavesdroppers: Seat[];
}

export const sitesOf = (orders: Order[]) =>
  [...new Set(orders.map(({ site }) => site))].sort((a, b) => a - b);

export const listed = (sites: number[]) =>
  `${sites.length > 1 ? "sites" : "site"} ${new Intl.ListFormat("en-GB").format(sites.map(String))}`;

/** For each site, words such as "1, 2 to site 3". */
export function wordsOf(orders: Order[], nameOf = (site: number) => `site ${site}`): string[] {
  return sitesOf(orders).map((site) => {
    const sent = orders.filter((order) => order.site === site).map(({ seat, team }) => seat ?? `all ${team}`);
    return `${[...new Set(sent)].sort().join(", ")} to ${nameOf(site)}`;
  });
}

/** To say where one is going oneself, or to pass on the enemy's orders, is to give none. */
export function givenIn(event: Timed<Event>, match: Match): Given | undefined {
  if (event.type !== "message") return undefined;
  const { tick, speaker, range, items, hearers } = event;
  const team = teamOf(match, speaker);
  const orders = items.filter((item) => item.type === "order").filter((order) => order.team === team);
  if (orders.every(({ seat }) => seat === speaker)) return undefined;
  return {
    tick,
    speaker,
    range,
    orders,
    decoy: !playerIn(match.at(tick - 1).frame, speaker)?.captain,
    allies: hearers.filter((seat) => teamOf(match, seat) === team),
    eavesdroppers: hearers.filter((seat) => teamOf(match, seat) !== team),
  };
}

/** The latest of the round so far that `fits`. */
export function latestGiven(match: Match, time: number, fits: (given: Given) => boolean): Given | undefined {
  const events = match.eventsBefore(time, (time - roundStart(match, time)) / match.ticksPerSecond);
  for (const event of events.reverse()) {
    const given = givenIn(event, match);
    if (given && fits(given)) return given;
  }
  return undefined;
}

function drawHearers(view: View<PaintBol>, given: Given, alpha: number): void {
  const speaker = view.actors.get(given.speaker);
  for (const seat of [...given.allies, ...given.eavesdroppers]) {
    const hearer = view.actors.get(seat);
    if (!speaker || !hearer || hearer.absent) continue;
    const colour = given.allies.includes(seat) ? TALK : EAVESDROPPING;
    const ends = [raised(speaker.position, 1.6), raised(hearer.position, 1.6)];
    view.overlay.line(ends, colour, { dashed: true, alpha });
    if (colour !== TALK)
      view.overlay.label(hearer.position, "overhears", { colour, alpha, lift: -14, size: 11 });
    view.traces.push({ points: ends, colour });
  }
}

/** An enemy cannot tell a decoy from the captain's orders. */
const isDisguised = ({ senses, followed }: Moment<PaintBol>, given: Given) =>
  senses && given.eavesdroppers.includes(followed);

/** With `senses`, only those that the followed seat gave or heard. Of the decoys, only its own get lines. */
export function drawOrders(view: View<PaintBol>): void {
  const { recording, followed, overlay } = view;
  const recent = recording
    .eventsBefore(view.time, ORDER_SHOWS)
    .flatMap((event) => givenIn(event, recording) ?? []);
  const bySpeaker = new Map(
    recent.filter((given) => concerns(view, given)).map((given) => [given.speaker, given]),
  );
  const shown = [...bySpeaker.values()].flatMap((given) => {
    const speaker = view.actors.get(given.speaker);
    const share = view.since(given.tick) / ORDER_SHOWS;
    const disguised = isDisguised(view, given);
    const colour = disguised ? EAVESDROPPING : given.decoy ? DECOY : GOLD;
    const look = {
      share,
      colour,
      alpha: clamp(3 * (1 - share)),
      disguised,
      decoy: given.decoy && !disguised,
    };
    return speaker && !speaker.absent ? [{ given, at: speaker.position, ...look }] : [];
  });
  for (const { given, at, share, colour, alpha, disguised, decoy } of shown) {
    if (decoy && given.speaker !== followed) continue;
    view.decals.ring(at, given.range * ease(2 * share), 0.5, colour, 0.6 * clamp(1 - 2 * share));
    for (const id of sitesOf(given.orders))
      overlay.line(arc(raised(at, 2), raised(sitesIn(recording)[id].position, 1), 8), colour, {
        width: 2.5,
        alpha,
      });
    if (!view.hiding && !disguised) drawHearers(view, given, alpha);
  }
  for (const { given, at, colour, alpha, decoy } of shown) {
    const words = decoy ? `decoy: ${listed(sitesOf(given.orders))}` : `“${wordsOf(given.orders).join("; ")}”`;
    overlay.label(at, words, { colour, plate: INK, alpha, lift: decoy ? -32 : -53, size: decoy ? 10 : 13 });
  }
}

function concerns(
  { senses, followed }: Moment<PaintBol>,
  { speaker, allies, eavesdroppers }: Given,
): boolean {
  return !senses || [speaker, ...allies, ...eavesdroppers].includes(followed);
}
