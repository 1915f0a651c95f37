import { fixed, percentage } from "../reports/parts/numbers";
import { Section } from "../reports/parts/Page";
import { counted } from "../text";
import type { Board, Standing } from "./api";
import { Tag } from "./parts";

interface Props {
  board: Board;
  /** The reader's own public name. */
  own?: string;
  /** For the teacher, by alias. */
  realNames?: Map<string, string>;
}

/** Gives a rating's place in a bar. The widest intervals are cut off, so that they do not squeeze the others. */
function scaleFor(standings: Standing[]): (elo: number) => string {
  const widths = standings.map(({ low, high }) => high - low).sort((a, b) => a - b);
  const margin = widths[widths.length >> 1];
  const least = Math.min(...standings.map(({ elo, low }) => Math.max(low, elo - margin)));
  const most = Math.max(...standings.map(({ elo, high }) => Math.min(high, elo + margin)));
  return (elo) => `${100 * Math.min(1, Math.max(0, (elo - least) / (most - least || 1)))}%`;
}

function Standings({ board: { standings }, own, realNames }: Props) {
  const place = scaleFor(standings);
  return (
    <table class="board">
      <thead>
        <tr>
          <th scope="col" aria-label="Rank">
            #
          </th>
          <th scope="col" class="text">
            Name
          </th>
          <th scope="col">Elo</th>
          <th scope="col" class="text">
            95% interval
          </th>
          <th scope="col" class="wide-only">
            Points
          </th>
          <th scope="col" class="wide-only">
            Matches
          </th>
        </tr>
      </thead>
      <tbody>
        {standings.map(({ name, rank, elo, low, high, matches, points }) => {
          const isOwn = rank > 0 && name === own;
          return (
            <tr key={`${rank > 0} ${name}`} class={rank ? undefined : "staff"} aria-current={isOwn}>
              <td>{rank || ""}</td>
              <td class="text">
                <bdi>{name}</bdi> {rank > 0 && <small>{realNames?.get(name)}</small>}
                {rank === 0 && <Tag tone="plain">staff bot</Tag>}
                {isOwn && <Tag tone="busy">you</Tag>}
              </td>
              <td>
                <b>{fixed(elo)}</b>
              </td>
              <td>
                <div class="interval">
                  <div aria-hidden="true">
                    <i style={{ left: place(low), right: `calc(100% - ${place(high)})` }} />
                    <b style={{ left: place(elo) }} />
                  </div>
                  <small>{low === high ? "fixed" : `${fixed(low)} to ${fixed(high)}`}</small>
                </div>
              </td>
              <td class="wide-only">{percentage(points / matches)}</td>
              <td class="wide-only">{matches}</td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

export function Leaderboard(props: Props) {
  const { standings, matches_played, matches_missing } = props.board;
  const rest = matches_missing > 0 ? `, and ${matches_missing.toLocaleString("en")} still to play` : "";
  return (
    <Section title="Leaderboard">
      {standings.length === 0 ? (
        <p class="empty">Nobody has played yet. The board fills as working agents come in.</p>
      ) : (
        <>
          <Standings {...props} />
          <p class="note">
            {`${counted(matches_played, "match", "matches")} played${rest}. `}A lead of 100 Elo means 64% of
            the points. Where two intervals overlap much, the order may be luck.
          </p>
        </>
      )}
    </Section>
  );
}
