import { counted } from "../../text";
import { fixed, significant } from "../parts/numbers";
import { Page, Reproduce, Section } from "../parts/Page";
import { type Column, Table } from "../parts/Table";
import { AbsorptionCurves, DistributionCurves, StepsToAbsorption } from "./Curves";
import { Graph, TransitionMatrix } from "./Graph";
import type { Chain, Estimate } from "./types";

const mostRows = 30;

interface Finding {
  name: string;
  exact: number;
  simulated?: Estimate | null;
}

const precise = (value: number) => (value >= 1e12 ? value.toExponential(6) : fixed(value, 6));

function columnsOf({ simulation }: Chain, name: string, exact: string): Column<Finding>[] {
  const estimated: Column<Finding>[] = [
    { head: "Simulated", cell: ({ simulated }) => simulated && precise(simulated.value) },
    {
      head: "95% interval",
      cell: ({ simulated }) => simulated && `${precise(simulated.low)} to ${precise(simulated.high)}`,
    },
  ];
  return [
    { head: name, text: true, cell: (row) => row.name },
    { head: exact, cell: (row) => precise(row.exact) },
    ...(simulation ? estimated : []),
  ];
}

/** All the rows, or if they are too many the heaviest. */
function fitting<Row>(rows: Row[], weight: (row: Row) => number): Row[] {
  if (rows.length <= mostRows) return rows;
  return rows
    .filter((row) => weight(row) > 0)
    .sort((a, b) => weight(b) - weight(a))
    .slice(0, mostRows);
}

function LeftOut({ count, noun }: { count: number; noun: string }) {
  if (count <= mostRows) return null;
  return <p class="note">{`These are the likeliest of ${fixed(count)} ${noun}. --json gives them all.`}</p>;
}

function Distribution(chain: Chain) {
  const { states, steps, distribution, long_run, limit, stationary, simulation } = chain;
  const rows = states.map((name, at) => ({
    name,
    exact: distribution[at],
    simulated: simulation?.distribution[at],
    longRun: long_run[at],
  }));
  const head = (limit ? "Limit" : "Long-run share") + (stationary ? " (stationary)" : "");
  return (
    <Section title="Where it is">
      <DistributionCurves {...chain} />
      <Table<(typeof rows)[number]>
        rows={fitting(rows, ({ exact, longRun }) => Math.max(exact, longRun))}
        columns={[
          ...columnsOf(chain, "State", `After ${counted(steps, "step")}`),
          { head, cell: ({ longRun }) => precise(longRun) },
        ]}
      />
      <LeftOut count={states.length} noun="states" />
    </Section>
  );
}

function Absorption(chain: Chain) {
  const { absorbing, absorption, mean_steps, variance_steps, simulation, start, pictures } = chain;
  if (absorbing.length === 0) return null;
  const ends = absorbing.map((name) => ({
    name: `Chance to end in ${name}`,
    exact: absorption[name],
    simulated: simulation?.absorption[name],
  }));
  const moments = [
    { name: "Mean steps", exact: mean_steps, simulated: simulation?.mean_steps },
    { name: "Variance of steps", exact: variance_steps, simulated: simulation?.variance_steps },
  ].flatMap(({ exact, ...row }) => (exact === null ? [] : [{ ...row, exact }]));
  const drawn = pictures.absorption.length > 0 && !absorbing.includes(start);
  return (
    <Section title="Where it ends, and how soon">
      {drawn && <AbsorptionCurves {...chain} />}
      {drawn && <StepsToAbsorption {...chain} />}
      <Table
        rows={[...fitting(ends, ({ exact }) => exact), ...moments]}
        columns={columnsOf(chain, "Figure", "Exact")}
      />
      <LeftOut count={absorbing.length} noun="absorbing states" />
    </Section>
  );
}

function Classes({ closed_classes }: Chain) {
  const classes = closed_classes.filter(({ states }) => states.length > 1);
  if (classes.length === 0) return null;
  const members = (states: string[]) =>
    states.length <= 8
      ? states.join(", ")
      : `${states.slice(0, 7).join(", ")}, … (${fixed(states.length)} states)`;
  return (
    <Section title="Closed classes">
      <p>The states of such a class lead to each other and nowhere else.</p>
      <Table
        rows={fitting(classes, ({ chance }) => chance)}
        columns={[
          { head: "States", text: true, cell: ({ states }) => members(states) },
          { head: "Period", cell: ({ period }) => period },
          { head: "Chance to end in it", cell: ({ chance }) => precise(chance) },
        ]}
      />
      <LeftOut count={classes.length} noun="classes" />
    </Section>
  );
}

export function ChainReport({ data }: { data: Chain }) {
  const { graph } = data.pictures;
  const facts: [string, string][] = [
    ["States", fixed(data.states.length)],
    ["Start", data.start],
    ["Absorbing states", fixed(data.absorbing.length)],
  ];
  if (data.mean_steps !== null) facts.push(["Mean steps to absorption", significant(data.mean_steps, 4)]);
  if (data.simulation) facts.push(["Simulated runs", fixed(data.simulation.runs)]);
  return (
    <Page kicker="Markov chain" title={data.source} facts={facts}>
      {data.notes.length > 0 && <p class="outline">{data.notes.join(" ")}</p>}
      <Absorption {...data} />
      <Section title="Transitions">
        <Graph {...data} />
        {graph.edges.length < graph.transitions && <TransitionMatrix {...data} />}
      </Section>
      <Distribution {...data} />
      <Classes {...data} />
      <Reproduce commands={[data.command]} />
    </Page>
  );
}
