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
  /** By team: the agent that the user gave to all its bots, and so to any seat that is added. */
  teamAgents: Record<number, string>;
  /** The same for all rival teams, and so for any team that is added. */
  rivalAgent?: string;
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
    teamAgents: {},
    withPerson,
  };
  const level: Settings =
    levels && withPerson ? { level: Math.min(entry.levels_won + 1, levels.length) } : {};
  return { ...draft, ...(map && { map, map_settings: {} }), rules: { ...draft.rules, ...level } };
}

function keyOf({ team_of_seat }: Layout, seat: number): string {
  return `${team_of_seat[seat]} ${seat - team_of_seat.indexOf(team_of_seat[seat])}`;
}

const teamIn = (key: string) => Number.parseInt(key, 10);

/** That of the first person, or else the first. All others are its rivals. */
function ownTeam({ chosen, withPerson }: Draft, layout: Layout): number {
  const isPerson = (seat: number) => {
    const draft = chosen[keyOf(layout, seat)];
    return draft ? draft.agent === null : withPerson && seat === 0;
  };
  return layout.team_of_seat.find((_, seat) => isPerson(seat)) ?? 0;
}

export function seatsOf(draft: Draft, entry: GameEntry, layout: Layout): SeatDraft[] {
  const { featured, opponent } = gameNamed(entry.name, draft.rules);
  const first = entry.agents.find(({ own }) => own) ?? entry.agents.find(({ name }) => name === featured);
  const own = ownTeam(draft, layout);
  return layout.team_of_seat.map((team, seat) => {
    const usual = team === 0 && first ? first.name : (opponent ?? entry.default_opponent);
    const bot = draft.teamAgents[team] ?? (team === own ? undefined : draft.rivalAgent) ?? usual;
    const agent = draft.withPerson && seat === 0 ? null : bot;
    return draft.chosen[keyOf(layout, seat)] ?? { agent, parameters: {}, options: {} };
  });
}

/** Notes an edit of the seats. An agent that it gives to a whole team, or to all rivals, holds for later seats. */
export function withSeats(draft: Draft, layout: Layout, before: SeatDraft[], after: SeatDraft[]): Draft {
  const next = { ...draft, chosen: { ...draft.chosen }, teamAgents: { ...draft.teamAgents } };
  after.forEach((one, seat) => {
    if (one !== before[seat]) next.chosen[keyOf(layout, seat)] = one;
  });
  /** The agent that the edit has left in all these teams' seats, if any. Seats out of view get it too. */
  const spread = (includes: (team: number) => boolean) => {
    const bots = [...after.keys()].filter((seat) => includes(layout.team_of_seat[seat]) && after[seat].agent);
    const [agent, ...others] = new Set(bots.map((seat) => after[seat].agent));
    if (!agent || others.length > 0 || bots.every((seat) => before[seat].agent === agent)) return undefined;
    for (const [key, one] of Object.entries(next.chosen)) {
      if (includes(teamIn(key)) && one.agent && one.agent !== agent)
        next.chosen[key] = { ...one, agent, parameters: {} };
    }
    for (const team of Object.keys(next.teamAgents).map(Number).filter(includes))
      delete next.teamAgents[team];
    return agent;
  };
  const own = ownTeam(next, layout);
  next.rivalAgent = spread((team) => team !== own) ?? draft.rivalAgent;
  for (const team of layout.teams.keys()) {
    const agent = spread((other) => other === team);
    if (agent) next.teamAgents[team] = agent;
  }
  return next;
}

export function requestOf(
  { game, seed, map, map_settings, rules, teams }: Draft,
  seats: SeatDraft[],
): MatchRequest {
  const requested = ({ agent, parameters, options }: SeatDraft): SeatRequest => ({
    agent,
    settings: { ...parameters, ...options },
  });
  return { game, seed, map, map_settings, rules, teams, seats: seats.map(requested) };
}
