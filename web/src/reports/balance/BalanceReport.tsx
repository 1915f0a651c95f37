import * as Plot from "@observablehq/plot";
import { Chart, colourAt, Figure, faint, Legend } from "../parts/Figure";
import { fixed, percentage, significant } from "../parts/numbers";
import { Page, Reproduce, Section, Warning } from "../parts/Page";
import { type Column, Table } from "../parts/Table";

interface Rate {
  value: number;
  win_rate: number;
  low: number;
  high: number;
}
type Sample = Rate & { matches: number; maps: number };
type Answer = Sample & { target: number; reached: boolean; attempts: number };

/** What `balance --json` prints. */
interface Balance {
  results: Answer[];
  notes: string[];
  game: string;
  agent: string;
  opponents: string[];
  tune: { key: string; low: number; high: number; rule: boolean; unit: string };
  tolerance: number;
  seed: number;
  matches: number;
  maps: number;
  command: string;
  samples: Sample[];
  curve: Rate[];
}

const curveColour = colourAt(0);
const reachedColour = colourAt(2);
const missedColour = colourAt(5);
const colourOf = (answer: Answer) => (answer.reached ? reachedColour : missedColour);
const exact = (value: number) => significant(value, 15);

function ResponseChart({ data }: { data: Balance }) {
  const { tune, results, samples, curve, tolerance } = data;
  const interval = { x: "value", y1: "low", y2: "high" };
  const point = { x: "value", y: "win_rate" };
  const title = (rate: Sample) =>
    `${tune.key} = ${exact(rate.value)}\n${percentage(rate.win_rate, 1)} of ${fixed(rate.matches)} matches`;
  const named = (answer: Answer) => ({ ...answer, label: exact(answer.value) });
  return (
    <Chart
      height={460}
      marginLeft={48}
      marginRight={88}
      marginTop={30}
      marginBottom={44}
      x={{ label: tune.unit ? `${tune.key} (${tune.unit})` : tune.key, labelAnchor: "center", inset: 10 }}
      y={{ label: "Win rate", domain: [0, 1], tickFormat: (rate: number) => percentage(rate) }}
      r={{ range: [1.5, 7] }}
      marks={[
        Plot.rect(results, {
          y1: (answer: Answer) => Math.max(answer.target - tolerance, 0),
          y2: (answer: Answer) => Math.min(answer.target + tolerance, 1),
          fill: faint,
          fillOpacity: 0.13,
        }),
        Plot.ruleY([0], { stroke: faint }),
        Plot.ruleY(results, { y: "target", stroke: faint, strokeDasharray: "4 3" }),
        Plot.text(results, {
          y: "target",
          text: (answer: Answer) => `target ${significant(100 * answer.target)}%`,
          frameAnchor: "right",
          textAnchor: "start",
          dx: 16,
        }),
        Plot.areaY(curve, { ...interval, fill: curveColour, fillOpacity: 0.18 }),
        Plot.line(curve, { ...point, stroke: curveColour, strokeWidth: 2 }),
        Plot.dot(samples, { ...point, r: "matches", stroke: "#1b2330", strokeWidth: 1.2, title }),
        Plot.ruleX(results, { ...interval, stroke: colourOf, strokeWidth: 2 }),
        Plot.dot(results, { ...point, symbol: "diamond2", r: 4, fill: colourOf, stroke: "white", title }),
        Plot.text(results.map(named), {
          x: "value",
          y: "high",
          text: "label",
          textAnchor: "start",
          dx: 7,
          dy: -9,
          fill: colourOf,
          stroke: "white",
          fontWeight: 600,
        }),
      ]}
    />
  );
}

function rateColumns(key: string): Column<Sample>[] {
  return [
    { head: key, cell: (row) => exact(row.value) },
    { head: "Win rate", cell: (row) => percentage(row.win_rate, 1) },
    { head: "95% interval", cell: (row) => `${percentage(row.low, 1)} to ${percentage(row.high, 1)}` },
    { head: "Matches", cell: (row) => fixed(row.matches) },
    { head: "Maps", cell: (row) => fixed(row.maps) },
  ];
}

function verdictOn({ reached, attempts }: Answer) {
  return `${reached ? "Reached" : "Not reached"}${attempts > 1 ? ", at the second attempt" : ""}`;
}

export function BalanceReport({ data }: { data: Balance }) {
  const { tune, results } = data;
  const legend = [
    { label: "Fitted curve", colour: curveColour, shown: true },
    { label: "Answer", colour: reachedColour, shown: results.some((answer) => answer.reached) },
    { label: "Nearest value found", colour: missedColour, shown: results.some((answer) => !answer.reached) },
  ];
  return (
    <Page
      kicker="Balance"
      title={`${data.agent} against ${new Intl.ListFormat("en-GB").format(data.opponents)}`}
      facts={[
        ["Game", data.game],
        [tune.rule ? "Rule" : "Parameter", `${tune.key}, ${exact(tune.low)} to ${exact(tune.high)}`],
        ["Tolerance", `±${significant(100 * data.tolerance)} points`],
        ["Matches", fixed(data.matches)],
        ["Maps", fixed(data.maps)],
      ]}
    >
      <Section title="Answers">
        {data.notes.map((note) => (
          <Warning key={note}>{note}</Warning>
        ))}
        <Table<Answer>
          rows={results}
          columns={[
            { head: "Target", cell: (answer) => percentage(answer.target, 1) },
            ...rateColumns(tune.key),
            { head: "Verdict", text: true, cell: verdictOn },
          ]}
        />
        <p class="note">
          Each win rate was measured on {data.maps > 1 ? "maps and seeds" : "seeds"} that played no part in
          choosing the value. A draw is half a win. The intervals allow for matches that share a map.
        </p>
      </Section>
      <Section title="Response">
        <Figure
          title="Response curve"
          caption="Circles are the values that the search played, larger where it played more matches. The band around the curve is its 95% interval. Diamonds are the measured answers, with theirs. Grey strips are the targets with their tolerance."
        >
          <Legend entries={legend.filter((entry) => entry.shown)} />
          <ResponseChart data={data} />
        </Figure>
        <Table rows={data.samples} columns={rateColumns(tune.key)} />
      </Section>
      <Reproduce commands={[data.command]} />
    </Page>
  );
}
