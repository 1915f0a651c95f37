import { api, type ListedMatch, type Results, urlOf } from "../api";
import { gameNamed } from "../games";
import { address, numberIn } from "../routes";
import { clock, counted, rounded, spaced } from "../text";
import { useLoaded, useTitle } from "../ui/hooks";
import { Failure, Waiting } from "../ui/Notice";
import { Problem } from "../ui/Problem";

const OUTCOMES: [number, string][] = [
  [1, "Won"],
  [0.5, "Drawn"],
  [0, "Lost"],
];

function Filter(props: {
  label: string;
  options: [number, string][];
  value?: number;
  onPick(value?: number): void;
}) {
  return (
    <label class="labelled grow">
      <span>{props.label}</span>
      <select
        value={props.value ?? ""}
        onChange={({ currentTarget: { value } }) => props.onPick(value === "" ? undefined : Number(value))}
      >
        <option value="">Any</option>
        {props.options.map(([value, name]) => (
          <option key={value} value={value}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

function Row({
  name,
  match: { id, teams, result, result_b, end, game_seconds },
}: {
  name: string;
  match: ListedMatch;
}) {
  return (
    <tr>
      <td>{id}</td>
      {teams.map((team, side) => (
        <td key={side} class={[result, result_b][side] === 1 ? "winner" : undefined}>
          {team.name} <small>({rounded(team.score)})</small>
          {team.faulty && <small class="faulty"> fault</small>}
        </td>
      ))}
      <td>
        <small>{`${result === 0.5 ? "draw, " : result + result_b === 0 ? "double " : ""}${spaced(end)} at ${clock(game_seconds)}`}</small>
      </td>
      <td>
        <a href={address("replay", `${name}/${id}`)} aria-label={`Watch match ${id}`}>
          Watch
        </a>
      </td>
    </tr>
  );
}

const choicesOf = ({ agents }: Results) =>
  agents
    .map(({ id, name }): [number, string] => [id, name])
    .sort(([, one], [, other]) => one.localeCompare(other, "en", { numeric: true }));

/** The way to a tournament's report, and its matches to choose from. The address holds the filter. */
export function Tournament({ name, query }: { name: string; query: URLSearchParams }) {
  const [agent, opponent, points, page = 0] = ["agent", "opponent", "points", "page"].map((key) =>
    numberIn(query, key),
  );
  const { value: results, error } = useLoaded(
    () => api.results({ name, agent: agent ?? 0, opponent: opponent ?? 0, points: points ?? null, page }),
    [`${query}`],
  );
  useTitle(name);
  if (!results) {
    return error ? (
      <Failure title="The tournament cannot be opened" message={error} />
    ) : (
      <Waiting text="Loading…" />
    );
  }
  const show = (change: Record<string, number | undefined>) =>
    location.replace(address("tournament", name, { agent, opponent, points, ...change }));
  const report = urlOf(`tournaments/${encodeURIComponent(name)}/report`).href;
  const choices = choicesOf(results);
  return (
    <main class="page">
      <div class="panel stack tournament">
        <header class="row wrap">
          <a class="button" href={address()}>
            Main menu
          </a>
          <h1 class="grow">{name}</h1>
          <a class="button" href={report} download={name.replace(/(\.\w+)?$/, ".html")}>
            Save the report
          </a>
          <a class="button primary" href={report}>
            Read the report
          </a>
        </header>
        <div class="row">
          <Filter label="Agent" options={choices} value={agent} onPick={(id) => show({ agent: id })} />
          <Filter
            label="Opponent"
            options={choices}
            value={opponent}
            onPick={(id) => show({ opponent: id })}
          />
          <Filter
            label="Result"
            options={OUTCOMES}
            value={points}
            onPick={(value) => show({ points: value })}
          />
        </div>
        <Problem message={error} />
        <div class="row">
          <p class="grow" role="status">
            {`${counted(results.count, "match", "matches")} of ${gameNamed(results.game).title}`}
            {results.pages > 1 && `, page ${page + 1} of ${results.pages}`}
          </p>
          <button type="button" disabled={page === 0} onClick={() => show({ page: page - 1 })}>
            Previous
          </button>
          <button type="button" disabled={page + 1 >= results.pages} onClick={() => show({ page: page + 1 })}>
            Next
          </button>
        </div>
        <table>
          <thead>
            <tr>
              {["Match", "First side", "Second side", "Ending", ""].map((head) => (
                <th key={head}>{head}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {results.matches.map((match) => (
              <Row key={match.id} name={name} match={match} />
            ))}
          </tbody>
        </table>
      </div>
    </main>
  );
}
