// Reads a game's values by the conventions in README.md, "The default view and controls".
import { between } from "../../maths";
import type { Land } from "../../scene/land";
import type { Header } from "../../stream/types";
import { rounded, spaced, titled } from "../../text";
import { seatColour, teamColour } from "../../viewer/colours";
import type { Fact, Moment } from "../game";

/** Far from every team's colour. */
const PALETTE = [0x3fe6e0, 0xff7ad9, 0xffe98a, 0xf4f4f4, 0xc4f542, 0xb9a8ff, 0xb9824f, 0x59626e];

/** Anything but an object has none. */
export const membersOf = (value: unknown) =>
  (typeof value === "object" ? (value ?? {}) : {}) as Record<string, unknown>;

export const numberOr = <T>(value: unknown, otherwise: T) => (typeof value === "number" ? value : otherwise);

/** Its `position`, or its own `x` and `z`. Without `y` it is on the ground. */
export function positionOf(item: unknown, land: Land) {
  const { x, y, z } = membersOf(membersOf(item).position ?? item);
  if (typeof x !== "number" || typeof z !== "number") return undefined;
  return { x, y: numberOr(y, land.heightAt(x, z)), z };
}

/** The entries of the frame's `players`, by seat. */
export function playersOf(frame: unknown, { seats, seat: viewer }: Header) {
  const players = [membersOf(frame).players ?? []].flat().map(membersOf);
  const implied = (index: number) => (players.length === 1 ? (viewer ?? index) : index);
  const seated = players.map((player, index) => [numberOr(player.seat, implied(index)), player] as const);
  return new Map(seated.filter(([seat]) => seats[seat]));
}

/** Undefined for what has no short text, such as a list. */
export function textOf(value: unknown, unit = ""): string | undefined {
  const { x, y, z } = membersOf(value);
  if (typeof value === "string") return spaced(value);
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "number") return `${rounded(value)}${unit === "degrees" ? "°" : ` ${unit}`}`.trim();
  if (typeof x !== "number" || typeof z !== "number") return undefined;
  return (typeof y === "number" ? [x, y, z] : [x, z]).map((metres) => metres.toFixed(1)).join(", ");
}

/** `path` leads to the record in the header's `units`, as `frame.players` does. */
export function factsOf(
  { declared, layout }: Header,
  path: string,
  record: unknown,
  ...except: string[]
): Fact[] {
  return Object.entries(membersOf(record)).flatMap(([name, value]): Fact[] => {
    const team = name === "team" ? layout.teams[numberOr(value, -1)] : undefined;
    const text = textOf(team ?? value, declared?.units[`${path}.${name}`]);
    return text === undefined || except.includes(name) ? [] : [[titled(name), text]];
  });
}

export const phraseOf = (facts: Fact[]) =>
  facts.map(([label, text]) => `${label.toLowerCase()}: ${text}`).join(" · ");

/** The colour of an item's `seat`, or of its `team`, which is a number or a name. */
export function ownerOf({ seat, team }: Record<string, unknown>, header: Header): number | undefined {
  const { teams } = header.layout;
  const index = numberOr(team, teams.indexOf(String(team)));
  if (typeof seat === "number" && header.seats[seat]) return seatColour(header, seat);
  return teams[index] === undefined ? undefined : teamColour(teams[index], index);
}

/** The lists and members of the frame and the scenery that hold something with a position. */
export function markersOf({ recording, frame, time }: Moment, land: Land) {
  const sources = Object.entries({ frame, scenery: recording.header.scenery });
  const upcoming = membersOf(recording.at(time + 1).frame);
  // Empty lists and null members count too, so that no colour changes during a match.
  const members = sources
    .flatMap(([source, all]) =>
      Object.entries(membersOf(all)).map(([name, value]) => ({ source, name, value })),
    )
    .filter(({ name, value }) => name !== "players" && typeof value === "object");
  return members.flatMap(({ source, name, value }, index) => {
    const next = new Map([upcoming[name]].flat().map((item) => [membersOf(item).id, item]));
    const items = [value].flat().flatMap((item) => {
      const [fields, from] = [membersOf(item), positionOf(item, land)];
      const traceable = fields.id !== undefined || !Array.isArray(value);
      const to = traceable && positionOf(next.get(fields.id), land);
      return from && !fields.absent ? { fields, at: to ? between(from, to, time % 1) : from } : [];
    });
    return items.length > 0
      ? { name, path: `${source}.${name}`, colour: PALETTE[index % PALETTE.length], items }
      : [];
  });
}
