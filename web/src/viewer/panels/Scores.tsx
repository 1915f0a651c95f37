import type { Recording } from "../../stream/recording";
import type { PlayerResult, Result } from "../../stream/types";
import { clock, counted, rounded, spaced, titled } from "../../text";
import { teamScores } from "../moment";
import type { Viewer } from "../viewer";
import { SeatName, Traceback, teamStyle } from "./parts";

interface Team {
  name: string;
  score: number;
  players: { seat: number; score: number; cells: string[] }[];
}

function Table({ recording, columns, teams }: { recording: Recording; columns: string[]; teams: Team[] }) {
  return (
    <div class="scroll">
      <table class="scores">
        <thead>
          <tr>
            {["Player", "Score", ...columns].map((column) => (
              <th key={column}>{column}</th>
            ))}
          </tr>
        </thead>
        {teams.map(({ name, score, players }, team) => (
          <tbody key={name} style={teamStyle(name, team)}>
            {players.length > 1 && (
              <tr class="total">
                <th>{titled(name)}</th>
                <td>{rounded(score)}</td>
                <td colSpan={columns.length} />
              </tr>
            )}
            {players.map((player) => (
              <tr key={player.seat}>
                <th>
                  <SeatName recording={recording} seat={player.seat} />
                </th>
                <td>{rounded(player.score)}</td>
                {player.cells.map((cell, at) => (
                  <td key={columns[at]} class={cell === "0" ? "nil" : undefined}>
                    {cell}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        ))}
      </table>
    </div>
  );
}

export function ScoresSoFar({ viewer: { game, recording, playhead } }: { viewer: Viewer }) {
  const scores = teamScores(game, recording, playhead.time);
  if (!scores)
    return <p>Players are not told the score in this game. You will see it when the match ends.</p>;
  const { teams, team_of_seat } = recording.header.layout;
  const actors = game.actors(recording.at(playhead.time).frame, recording);
  const playersOf = (team: number) =>
    actors
      .filter(({ seat }) => team_of_seat[seat] === team)
      .map(({ seat, score, detail }) => ({ seat, score: score ?? 0, cells: [detail ?? ""] }));
  const rows = teams.map((name, team) => ({ name, score: scores[team], players: playersOf(team) }));
  return <Table recording={recording} columns={[""]} teams={rows} />;
}

const everyTeamForfeited = ({ end, winner }: Result) => end === "forfeit" && winner === null;

function reasonOf(result: Result): string {
  if (result.end === "unfinished") return "";
  if (everyTeamForfeited(result)) return " · Every team crashed, and forfeited";
  const out = result.teams.filter(({ forfeited }) => forfeited).map(({ name }) => titled(name));
  const forfeits = out.length > 0 ? ` · ${out.join(", ")} crashed, and forfeited` : "";
  return result.end === "forfeit" ? forfeits : ` · Decided by ${spaced(result.end)}${forfeits}`;
}

export function verdictOf({ header }: Recording, result: Result): string {
  const { winner, end, teams } = result;
  if (end === "unfinished") return "Match ended early";
  if (winner === null) return everyTeamForfeited(result) ? "Nobody wins" : "A draw";
  const wins = `${titled(teams[winner].name)} wins${end === "forfeit" ? " by forfeit" : ""}`;
  if (header.seat === null) return wins;
  return header.layout.team_of_seat[header.seat] === winner ? "You win!" : `You lose. ${wins}`;
}

function faultsOf({ faults, error }: PlayerResult): string {
  const listed = [
    faults.timeouts && counted(faults.timeouts, "timeout"),
    faults.invalid_actions && counted(faults.invalid_actions, "refused action"),
    faults.crashed ? `crashed: ${error}` : error,
  ];
  return listed.filter(Boolean).join(", ");
}

/** A team of one agent usually fails in one way, which is said once. */
function Faults({ recording, players }: { recording: Recording; players: PlayerResult[] }) {
  const groups = new Map<string, PlayerResult[]>();
  for (const player of players) {
    if (!faultsOf(player) || recording.header.people.includes(player.seat)) continue;
    const key = [
      recording.header.seats[player.seat].name,
      faultsOf(player),
      player.log.split("\n").at(-1),
    ].join();
    groups.set(key, [...(groups.get(key) ?? []), player]);
  }
  return (
    <>
      {[...groups].map(([key, [first, ...others]]) => (
        <div key={key} class="problem faults">
          <SeatName recording={recording} seat={first.seat} />
          {` ${others.length ? `and ${counted(others.length, "more seat")} ` : ""}${faultsOf(first)}`}
          {first.log && <Traceback text={first.log} />}
        </div>
      ))}
    </>
  );
}

export function FinalScores({ recording, result }: { recording: Recording; result: Result }) {
  const players = result.teams.flatMap((team) => team.players);
  // A game declares the stats of all its modes, and those of other modes stay at zero.
  const stats = Object.keys(players[0].stats).filter((stat) => players.some((player) => player.stats[stat]));
  const teams = result.teams.map((team) => ({
    ...team,
    players: team.players.map((player) => ({
      ...player,
      cells: stats.map((stat) => rounded(player.stats[stat])),
    })),
  }));
  return (
    <>
      <p>{`${result.end === "unfinished" ? "Scores" : "Final scores"} after ${clock(result.game_seconds)}${reasonOf(result)} · Seed ${result.seed}`}</p>
      <Faults recording={recording} players={players} />
      <Table recording={recording} columns={stats.map(titled)} teams={teams} />
    </>
  );
}
