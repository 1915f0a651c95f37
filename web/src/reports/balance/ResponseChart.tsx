import * as Plot from "@observablehq/plot";
import { Chart, colourAt, faint, Legend } from "../parts/Figure";
import { fixed, percentage, significant } from "../parts/numbers";
import type { Answer, Balance, Sample } from "./types";

const curveColour = colourAt(0);
const reachedColour = colourAt(2);
const missedColour = colourAt(5);
const colourOf = (answer: Answer) => (answer.reached ? reachedColour : missedColour);
export const exact = (value: number) => significant(value, 15);

export const withUnit = ({ key, unit }: { key: string; unit: string }) => (unit ? `${key} (${unit})` : key);

const rowHeight = 18;

/** In place of the axis of several keys: a row of values for each, at samples that leave each other room. */
function valueRows({ tune, ranges, samples }: Balance) {
  const room = (tune.high - tune.low) / 9;
  const ticks: Sample[] = [];
  for (const sample of samples) {
    const fits =
      sample.value - (ticks.at(-1)?.value ?? -Infinity) >= room && tune.high - sample.value >= room;
    if (fits || sample.value === tune.high) ticks.push(sample);
  }
  return [
    Plot.ruleX(ticks, { x: "value", stroke: faint, strokeOpacity: 0.25 }),
    ...ranges.flatMap((range, row) => {
      const dy = rowHeight * (row + 1.2);
      const text = (sample: Sample) => significant(sample.values[range.key], 4);
      return [
        Plot.text(ticks, { x: "value", text, frameAnchor: "bottom", dy }),
        Plot.text([withUnit(range)], {
          frameAnchor: "bottom-left",
          textAnchor: "end",
          dx: -14,
          dy,
          fontWeight: 600,
        }),
      ];
    }),
  ];
}

export function ResponseLegend({ results }: { results: Answer[] }) {
  const legend = [
    { label: "Fitted curve", colour: curveColour, shown: true },
    { label: "Answer", colour: reachedColour, shown: results.some((answer) => answer.reached) },
    { label: "Nearest value found", colour: missedColour, shown: results.some((answer) => !answer.reached) },
  ];
  return <Legend entries={legend.filter((entry) => entry.shown)} />;
}

export function ResponseChart({ data }: { data: Balance }) {
  const { tune, ranges, results, samples, curve, tolerance } = data;
  const several = ranges.length > 1;
  const interval = { x: "value", y1: "low", y2: "high" };
  const point = { x: "value", y: "win_rate" };
  const title = (rate: Sample) =>
    [
      ...ranges.map(({ key }) => `${key} = ${exact(rate.values[key])}`),
      `${percentage(rate.win_rate, 1)} of ${fixed(rate.matches)} matches`,
    ].join("\n");
  const nameOf = (answer: Answer) => (answer.preset ?? answer.config)?.replace(/\.toml$/, "");
  const named = (answer: Answer) => ({ ...answer, label: several ? nameOf(answer) : exact(answer.value) });
  const longestName = Math.min(Math.max(...ranges.map((range) => withUnit(range).length)), 36);
  return (
    <Chart
      height={several ? 400 + rowHeight * ranges.length : 460}
      marginLeft={several ? Math.max(48, 20 + 7 * longestName) : 48}
      marginRight={88}
      marginTop={30}
      marginBottom={several ? 14 + rowHeight * ranges.length : 44}
      x={{ label: withUnit(tune), labelAnchor: "center", inset: 10, axis: several ? null : "bottom" }}
      y={{ label: "Win rate", domain: [0, 1], tickFormat: (rate: number) => percentage(rate) }}
      r={{ range: [1.5, 7] }}
      marks={[
        ...(several ? valueRows(data) : []),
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
          textAnchor: several ? "end" : "start",
          dx: several ? -7 : 7,
          dy: -9,
          fill: colourOf,
          stroke: "white",
          fontWeight: 600,
        }),
      ]}
    />
  );
}
