import * as Plot from "@observablehq/plot";
import { Chart, colourAt, Figure, faint, Legend } from "../parts/Figure";
import { fixed, percentage, signed } from "../parts/numbers";
import { Section, Warning } from "../parts/Page";
import { type Column, Table } from "../parts/Table";
import { indexOf, labelsOf, rowsOf, scaleOf } from "./rows";
import { type Agent, shareOfPoints, type Tournament } from "./types";

export function RatingChart({ agents, anchor, groups }: Tournament) {
  const colour = (agent: Agent) => colourAt(agent.group);
  const rows = agents.map((agent, y) => ({ ...agent, y }));
  const interval = { y: "y", x1: "low", x2: "high", stroke: colour, strokeWidth: 2 };
  return (
    <Figure
      title="Ratings"
      caption={`Bradley-Terry ratings on the Elo scale, with ${anchor === null ? "mean" : `${anchor} at`} 0 and 95% intervals. A lead of 100 means 64% of the points, and one of 400 means 91%.${
        agents.some(({ flag }) => flag) ? " A hollow dot is a flagged rating." : ""
      }`}
    >
      {groups > 1 && (
        <Legend
          entries={Array.from({ length: groups }, (_, at) => ({
            label: `group ${at + 1}`,
            colour: colourAt(at),
          }))}
        />
      )}
      <Chart
        {...rowsOf(labelsOf(agents))}
        x={{ ...scaleOf(agents.length, "Elo"), inset: 8 }}
        color={{ type: "identity" }}
        marks={[
          Plot.gridY({ strokeOpacity: 0.06 }),
          Plot.ruleX([0], { stroke: faint }),
          Plot.ruleY(
            rows.filter(({ flag }) => !flag),
            interval,
          ),
          Plot.ruleY(
            rows.filter(({ flag }) => flag),
            { ...interval, strokeDasharray: "3 3" },
          ),
          Plot.dot(agents, {
            y: indexOf,
            x: "elo",
            r: 4,
            stroke: colour,
            fill: (agent: Agent) => (agent.flag ? "white" : colour(agent)),
            title: ({ name, elo, low, high }) =>
              `${name}\n${signed(elo)} (${signed(low)} to ${signed(high)})`,
          }),
        ]}
      />
    </Figure>
  );
}

export function Standings(report: Tournament) {
  const columns: Column<Agent>[] = [
    { head: "#", cell: ({ rank }) => rank },
    {
      head: "Agent",
      text: true,
      cell: ({ name, version, flag }) => (
        <>
          {name}
          {version > 1 && <small> version {version}</small>}
          {flag && <mark>{flag}</mark>}
        </>
      ),
    },
    ...(report.groups > 1 ? [{ head: "Group", cell: (agent: Agent) => agent.group + 1 }] : []),
    { head: "Elo", cell: ({ elo }) => <b>{signed(elo)}</b> },
    { head: "95% interval", cell: ({ low, high }) => `${signed(low)} to ${signed(high)}` },
    {
      head: "Lead over next",
      cell: ({ lead }) => lead && `${fixed(lead.value)} ± ${fixed(lead.high - lead.value)}`,
    },
    { head: "Won", cell: ({ wins }) => fixed(wins) },
    { head: "Drawn", cell: ({ draws }) => fixed(draws) },
    { head: "Lost", cell: ({ losses }) => fixed(losses) },
    { head: "Points", help: "A draw counts half", cell: (agent) => percentage(shareOfPoints(agent), 1) },
    // Where the sides have roles, an agent may have scored different things in each.
    ...(report.symmetric
      ? [
          {
            head: "Score\u00a0±\u00a0SD",
            help: "The mean and the standard deviation over its matches",
            cell: ({ score }) => `${fixed(score.mean, 1)} ± ${fixed(score.sd, 1)}`,
          } satisfies Column<Agent>,
        ]
      : []),
  ];
  return (
    <Section title="Standings">
      <p class="conclusion">{report.conclusion}</p>
      <Table columns={columns} rows={report.agents} />
      {report.caveats.map((caveat) => (
        <Warning key={caveat}>{caveat}</Warning>
      ))}
      <p class="note">
        Judge neighbours by the lead, which has its own 95% interval: their ratings' intervals can overlap
        even when the lead is certain.
      </p>
    </Section>
  );
}
