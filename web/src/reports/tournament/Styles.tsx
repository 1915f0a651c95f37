// The charts that the game declares, and all its stats.
import * as Plot from "@observablehq/plot";
import { spaced, titled } from "../../text";
import { Chart, colourAt, Figure, Legend, pageWidth } from "../parts/Figure";
import { inChunks, shortened } from "../parts/labels";
import { fixed, percentage, significant } from "../parts/numbers";
import { Section } from "../parts/Page";
import { Table } from "../parts/Table";
import { indexOf, labelsOf, rowsOf, scaleOf } from "./rows";
import type { Compared, Stat, StatChart, Style } from "./types";

interface Drawn {
  report: Compared;
  chart: StatChart;
}

const meaningOf = ({ help, unit }: Stat) => help + (unit && ` (${unit})`);

function glossary({ stats }: Compared, names: string[]): string {
  const explained = [...new Set(names)].flatMap(
    (name) => stats.find((s) => s.name === name && s.help && s.help !== titled(name)) ?? [],
  );
  return explained
    .map((stat) => `${titled(stat.name)}: ${meaningOf(stat).replace(/^./, (c) => c.toLowerCase())}.`)
    .join(" ");
}

function missingIntervals(report: Compared, charts: StatChart[]): string {
  const lacking = report.agents.some((agent) =>
    charts.some((chart) => agent.charts[report.charts.indexOf(chart)].low === null),
  );
  return lacking ? " An interval is left out where too few matches bear on it." : "";
}

/** The stats stacked, those below zero to the left, and their sum with its interval. */
function Bars({
  report,
  chart,
  width = pageWidth,
  named = true,
}: Drawn & { width?: number; named?: boolean }) {
  const { agents } = report;
  const written = (value: number | null) => (chart.per ? percentage(value, 1) : fixed(value, 1));
  const totals = agents.map((agent) => agent.charts[report.charts.indexOf(chart)]);
  const parts = agents.flatMap(({ name, stats }, y) =>
    chart.stats.map((stat, index) => {
      const x = stats[stat] / (chart.per ? stats[chart.per] || Number.NaN : 1);
      return { x, y, fill: colourAt(index), title: `${name}\n${spaced(stat)}: ${written(x)}` };
    }),
  );
  const empty = parts.every(({ x }) => !x);
  const label = chart.per ? `Share of ${spaced(chart.per)}` : "Mean per match";
  return (
    <Chart
      {...rowsOf(labelsOf(agents), named)}
      width={width}
      marginRight={58}
      x={{
        ...scaleOf(agents.length, label),
        ...(chart.per && { ticks: 3, tickFormat: (share: number) => `${significant(100 * share)}%` }),
        ...(empty && { domain: [0, 1] }),
      }}
      color={{ type: "identity" }}
      marks={[
        Plot.barX(parts, { x: "x", y: "y", fill: "fill", title: "title", fillOpacity: 0.8 }),
        Plot.ruleX([0]),
        Plot.ruleY(totals, {
          y: indexOf,
          // The normal interval can cross zero where the stats cannot.
          x1: ({ low }) => (low < 0 && parts.every(({ x }) => !(x < 0)) ? 0 : low),
          x2: "high",
          strokeWidth: 1.5,
        }),
        Plot.dot(totals, { y: indexOf, x: "value", r: 2.5, fill: "currentColor" }),
        Plot.text(totals, {
          y: indexOf,
          text: ({ value }) => written(value),
          frameAnchor: "right",
          dx: 46,
          fontVariant: "tabular-nums",
        }),
      ]}
    />
  );
}

function Key({ chart: { stats } }: Pick<Drawn, "chart">) {
  const entries = stats.map((stat, index) => ({ label: spaced(stat), colour: colourAt(index) }));
  return stats.length > 1 ? <Legend entries={entries} /> : null;
}

function Alone({ report, chart }: Drawn) {
  const reading = chart.stats.length > 1 ? "The dot and the number are the sum" : "The dot is the mean";
  return (
    <Figure
      title={chart.title}
      caption={`${reading}, with its 95% interval.${missingIntervals(report, [chart])} ${glossary(report, chart.stats)}`}
    >
      <Key chart={chart} />
      <Bars report={report} chart={chart} />
    </Figure>
  );
}

/** Single shares stand side by side, so that an agent's habits can be read along its row. */
function SideBySide({ report, charts }: { report: Compared; charts: StatChart[] }) {
  const labels = labelsOf(report.agents);
  const names = rowsOf(labels).marginLeft - rowsOf(labels, false).marginLeft;
  const each = (pageWidth - names) / charts.length;
  const widths = charts.map((_, index) => each + (index === 0 ? names : 0));
  const title = new Intl.ListFormat("en-GB").format(
    charts.map((chart, index) => (index === 0 ? chart.title : chart.title.toLowerCase())),
  );
  const caption = `Over all of an agent's matches${report.suffix}, with 95% intervals.${missingIntervals(report, charts)} ${glossary(
    report,
    charts.flatMap(({ stats, per }) => [...stats, per]),
  )}`;
  return (
    <Figure title={title} caption={caption}>
      <div class="panels" style={{ gridTemplateColumns: widths.map((width) => `${width}fr`).join(" ") }}>
        {charts.map((chart, index) => (
          <div key={chart.title}>
            <h3 style={{ marginLeft: `${(100 * (widths[index] - each + 14)) / widths[index]}%` }}>
              {chart.title} <small>{spaced(chart.stats[0])}</small>
            </h3>
            <Bars report={report} chart={chart} width={widths[index]} named={index === 0} />
          </div>
        ))}
      </div>
    </Figure>
  );
}

export function Styles(report: Compared) {
  // A chart is left out if nothing that it counts ever happened, as when it is for other rules.
  const happened = (stat: string) => report.agents.some(({ stats }) => stats[stat]);
  const drawn = report.charts.filter(({ per, stats }) => (per ? happened(per) : stats.some(happened)));
  if (drawn.length === 0) return null;
  const shares = drawn.filter(({ per, stats }) => per && stats.length === 1);
  return (
    <Section title={`How they play${report.suffix}`}>
      {drawn
        .filter((chart) => !shares.includes(chart))
        .map((chart) => (
          <Alone key={chart.title} report={report} chart={chart} />
        ))}
      {inChunks(shares, 3).map((charts) => (
        <SideBySide key={charts[0].title} report={report} charts={charts} />
      ))}
    </Section>
  );
}

export function AllStats({ agents, stats, suffix }: Compared) {
  if (stats.length === 0) return null;
  const mean = (agent: Style, stat: Stat) => fixed(agent.stats[stat.name], 2);
  const labels = labelsOf(agents);
  const few = agents.length <= 5;
  return (
    <Section title={`All stats${suffix}`}>
      <p>Means per match, summed over a team's players.</p>
      {!few &&
        inChunks(stats, 8).map((some) => (
          <Table
            key={some[0].name}
            rows={agents}
            columns={[
              { head: "Agent", text: true, cell: ({ name }, at) => <span title={name}>{labels[at]}</span> },
              ...some.map((stat) => ({
                head: titled(stat.name),
                help: stat.help,
                cell: (agent: Style) => mean(agent, stat),
              })),
            ]}
          />
        ))}
      <Table
        rows={stats}
        columns={[
          { head: "Stat", text: true, cell: ({ name }) => titled(name) },
          ...(few ? agents : []).map((agent) => ({
            head: shortened(agent.name, 90),
            help: agent.name,
            cell: (stat: Stat) => mean(agent, stat),
          })),
          { head: "Meaning", text: true, cell: (stat) => <small>{meaningOf(stat)}</small> },
        ]}
      />
    </Section>
  );
}
