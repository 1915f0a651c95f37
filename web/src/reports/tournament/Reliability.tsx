import * as Plot from "@observablehq/plot";
import { counted } from "../../text";
import { Chart, Figure, faint, Legend, palette } from "../parts/Figure";
import { fixed, significant } from "../parts/numbers";
import { Section } from "../parts/Page";
import { Table } from "../parts/Table";
import { labelsOf, rowsOf, scaleOf } from "./rows";
import type { Tournament } from "./types";

export function Faults({ agents }: Tournament) {
  const faulty = agents.flatMap(({ name, matches, faults }) =>
    faults ? [{ name, of: matches, ...faults }] : [],
  );
  if (faulty.length === 0) {
    return (
      <Section title="Faults">
        <p>No agent crashed, ran out of time or gave an invalid action.</p>
      </Section>
    );
  }
  return (
    <Section title="Faults">
      <p>{`${counted(faulty.length, "agent")} had faults. Those matches count.`}</p>
      <Table
        rows={faulty}
        columns={[
          { head: "Agent", text: true, cell: ({ name }) => name },
          { head: "Matches with faults", cell: ({ matches, of }) => `${fixed(matches)} of ${fixed(of)}` },
          { head: "With a crash", cell: ({ crashes }) => fixed(crashes) },
          { head: "Late turns", cell: ({ timeouts }) => fixed(timeouts) },
          { head: "Invalid actions", cell: ({ invalid_actions }) => fixed(invalid_actions) },
        ]}
      />
      {faulty.map(({ name, example: { match, error, log, command } }) => (
        <div class="fault" key={name}>
          <h3>{`${name}, in match ${match}`}</h3>
          {error && <p>{error}</p>}
          {log && <pre>{log}</pre>}
          <p class="note">
            To watch it: <code>{command}</code>
          </p>
        </div>
      ))}
    </Section>
  );
}

function duration(seconds: number): string {
  const rounded = Number(seconds.toPrecision(2));
  if (rounded >= 1) return `${significant(rounded)} s`;
  return rounded >= 1e-3 ? `${significant(1e3 * rounded)} ms` : `${significant(1e6 * rounded)} µs`;
}

export function TurnTimes({ agents }: Tournament) {
  const timed = agents.flatMap(({ turn_times: { mean_seconds: mean, longest_seconds: longest } }, y) =>
    mean ? [{ y, mean, longest }] : [],
  );
  if (timed.length === 0) return null;
  const first = Math.floor(Math.log10(Math.min(...timed.map(({ mean }) => mean))));
  const last = Math.max(first + 1, Math.ceil(Math.log10(Math.max(...timed.map(({ longest }) => longest)))));
  const ticks = Array.from({ length: last - first + 1 }, (_, index) => 10 ** (first + index));
  return (
    <Section title="Turn times">
      <Figure
        title="Turn times"
        caption="The time that one player takes over a turn, on a logarithmic scale. For a program it is CPU time. For a built-in agent it is wall time, so its longest turn grows on a busy machine."
      >
        <Legend
          entries={[
            { label: "mean", colour: palette[0] },
            { label: "longest", colour: palette[1] },
          ]}
        />
        <Chart
          {...rowsOf(labelsOf(agents))}
          x={{
            ...scaleOf(agents.length, "Time for a turn"),
            type: "log",
            domain: [ticks[0], ticks[ticks.length - 1]],
            nice: false,
            inset: 50,
            ticks,
            tickFormat: duration,
          }}
          marks={[
            Plot.ruleY(timed, { y: "y", x1: "mean", x2: "longest", stroke: faint }),
            Plot.dot(timed, { y: "y", x: "longest", r: 4, fill: palette[1] }),
            Plot.dot(timed, { y: "y", x: "mean", r: 4, fill: palette[0] }),
            Plot.text(timed, {
              y: "y",
              x: "mean",
              text: ({ mean }) => duration(mean),
              textAnchor: "end",
              dx: -8,
            }),
            Plot.text(timed, {
              y: "y",
              x: "longest",
              text: ({ longest }) => duration(longest),
              textAnchor: "start",
              dx: 8,
            }),
          ]}
        />
      </Figure>
    </Section>
  );
}
