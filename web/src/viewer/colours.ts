import type { Header, Seat } from "../stream/types";

const NAMED = new Map([
  ["blue", 0x3585f7],
  ["red", 0xf2493d],
  ["green", 0x1fae66],
  ["yellow", 0xe0ac0c],
  ["purple", 0xa566f2],
  ["orange", 0xf5821f],
]);
const IN_ORDER = [...NAMED.values()];

/** A team that is named after a colour has that one. */
export const teamColour = (name: string, index = 0) => NAMED.get(name) ?? IN_ORDER[index % IN_ORDER.length];

export function seatColour({ layout }: Pick<Header, "layout">, seat: Seat): number {
  const team = layout.team_of_seat[seat];
  return teamColour(layout.teams[team], team);
}

/** The colour of an agent's drawing. */
export const inkColour = (name: string) => NAMED.get(name) ?? (name === "black" ? 0x000000 : 0xffffff);
