import { percentage, signed } from "../parts/numbers";
import type { Rate, RowDetails } from "./types";

export interface RateRow {
  rate: Rate;
  label: string;
  aside?: string;
  /** A baseline has none. */
  details?: RowDetails;
  /** Whether a lower win rate speaks for the agent, as it does when a sense is taken away. */
  inverted?: boolean;
}

const along = (share: number) => `${100 * share}%`;

function toneOf({ details, inverted = false }: RateRow): string {
  if (!details || (details.difference.low <= 0 && details.difference.high >= 0)) return "neutral";
  return details.difference.low > 0 !== inverted ? "strength" : "weakness";
}

function Change({ difference: { value, low, high } }: RowDetails) {
  return (
    <>
      {signed(100 * value)}{" "}
      <small>
        ({signed(100 * low)} to {signed(100 * high)})
      </small>
    </>
  );
}

/** Win rates with their intervals. With a `baseline`, the line is at it and the last column is the change from it. */
export function Rates({ head, rows, baseline }: { head: string; rows: RateRow[]; baseline?: Rate }) {
  const shown: RateRow[] = baseline ? [{ rate: baseline, label: "As it is" }, ...rows] : rows;
  return (
    <table class="rates">
      <thead>
        <tr>
          <th scope="col">{head}</th>
          <th scope="col" class="scale">
            <span>0%</span>
            <span>50%</span>
            <span>100%</span>
          </th>
          <th scope="col">Wins</th>
          <th scope="col">{baseline ? "Change" : "W–D–L"}</th>
        </tr>
      </thead>
      <tbody>
        {shown.map((row, index) => {
          const { rate, label, aside, details } = row;
          return (
            <tr key={index} class={toneOf(row)}>
              <th scope="row">
                {label} {aside && <small>{aside}</small>}
              </th>
              <td class="track">
                <div aria-hidden="true">
                  <u style={{ left: along(baseline?.win_rate ?? 0.5) }} />
                  <s style={{ left: along(rate.low), width: along(rate.high - rate.low) }} />
                  <i style={{ left: along(rate.win_rate) }} />
                </div>
              </td>
              <td>
                <b>{percentage(rate.win_rate)}</b>{" "}
                <small>
                  ({Math.floor(100 * rate.low)}–{Math.ceil(100 * rate.high)})
                </small>
              </td>
              <td>
                {details &&
                  (baseline ? <Change {...details} /> : `${details.wins}–${details.draws}–${details.losses}`)}
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
