// Most charts have a row for each agent, best first. A row's y is the agent's index.
import type * as Plot from "@observablehq/plot";
import { shortened, widest } from "../parts/labels";

/** From this many agents on, a matrix has ranks for its columns, so rows show ranks too. */
export const ranksFrom = 9;

export const indexOf = (_: unknown, index: number) => index;

export function labelsOf(agents: { name: string }[]): string[] {
  return agents.map(
    ({ name }, index) => (agents.length >= ranksFrom ? `${index + 1}. ` : "") + shortened(name, 190),
  );
}

export function rowsOf(labels: string[], named = true) {
  const pitch = labels.length <= 6 ? 32 : labels.length <= 20 ? 22 : 15;
  const marginTop = labels.length > 20 ? 42 : 6;
  const marginBottom = 42;
  return {
    height: marginTop + pitch * labels.length + marginBottom,
    marginTop,
    marginBottom,
    marginLeft: named ? widest(labels) + 16 : 14,
    marginRight: 20,
    y: {
      type: "band",
      domain: labels.map(indexOf),
      axis: named ? "left" : null,
      tickFormat: (index: number) => labels[index],
      tickSize: 0,
      tickPadding: 8,
      label: null,
      padding: 0.24,
      round: false,
    },
  } satisfies Plot.PlotOptions;
}

/** A tall chart has its scale at the top as well. */
export const scaleOf = (rows: number, label: string) =>
  ({
    label,
    axis: rows > 20 ? "both" : "bottom",
    labelAnchor: "center",
    labelArrow: false,
    labelOffset: 36,
    grid: true,
    nice: true,
  }) satisfies Plot.ScaleOptions;
