// A match that is being set up.
import type { GameEntry, MatchRequest, SeatRequest, Settings } from "../api";
import { gameNamed } from "../games";
import type { Layout } from "../stream/types";

export interface SeatDraft {
  /** Null for a person. */
  agent: string | null;
  parameters: Settings;
  options: Settings;
}

export interface Draft extends Omit<MatchRequest, "seats"> {
  /** By team and place in it, so that choices survive a change in the size of teams. Gaps take defaults. */
  chosen: Record<string, SeatDraft>;
  withPerson: boolean;
}

/** The latest of each kind, so that Play again comes back to the same choices. */
const kept = new Map<string, Draft>();

export const keep = (draft: Draft) => kept.set(`${draft.game} ${draft.withPerson}`, draft);

export function firstDraft(entry: GameEntry, withPerson: boolean, map: string | null): Draft {
  const { levels } = gameNamed(entry.name);
  const draft = kept.get(`${entry.name} ${withPerson}`) ?? {
    game: entry.name,
    seed: null,
    map: entry.default_map,
    map_settings: {},
    rules: {},
    teams: !withPerson && entry.team_counts.includes(4) ? 4 : entry.team_counts[0],
    chosen: {},
    withPerson,
  };
  const level: Settings =
    levels && withPerson ? { level: Math.min(entry.levels_won + 1, levels.length) } : {};
  return { ...draft, ...(map && { map, map_settings: {} }), rules: { ...draft.rules, ...level } };
}

export function keyOf({ team_of_seat }: Layout, seat: number): string {
  return `${team_of_seat[seat]} ${seat - team_of_seat.indexOf(team_of_seat[seat])}`;
}

export function seatsOf(draft: Draft, entry: GameEntry, layout: Layout): SeatDraft[] {
  const { featured, opponent } = gameNamed(entry.name, draft.rules);
  const first = entry.agents.find(({ own }) => own) ?? entry.agents.find(({ name }) => name === featured);
  return layout.team_of_seat.map((team, seat) => {
    const bot = team === 0 && first ? first.name : (opponent ?? entry.default_opponent);
    const agent = draft.withPerson && seat === 0 ? null : bot;
    return draft.chosen[keyOf(layout, seat)] ?? { agent, parameters: {}, options: {} };
  });
}

export function requestOf({ chosen: _, withPerson: __, ...match }: Draft, seats: SeatDraft[]): MatchRequest {
  const requested = ({ agent, parameters, options }: SeatDraft): SeatRequest => ({
    agent,
    settings: { ...parameters, ...options },
  });
  return { ...match, seats: seats.map(requested) };
}
