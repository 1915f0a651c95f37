import * as Plot from "@observablehq/plot";
import { Chart, pageWidth } from "../parts/Figure";
import { shortened, widest } from "../parts/labels";
import type { Colours } from "../parts/Ramp";
import { indexOf, labelsOf, ranksFrom } from "./rows";
import type { Agent } from "./types";

export interface Cell {
  row: number;
  column: number;
  /** Its place among the colours, which must be light enough for black text. */
  shade: number;
  text: string;
  /** A second line, if there is room. */
  detail?: string;
  tip: string;
}

/** Agents against agents. Cells that are too small for text keep their colour and their tip. */
export function Matrix({ agents, cells, colours }: { agents: Agent[]; cells: Cell[]; colours: Colours }) {
  const labels = labelsOf(agents);
  const count = agents.length;
  const marginLeft = widest(labels) + 14;
  const across = Math.min(132, (pageWidth - marginLeft) / count);
  const down = count < ranksFrom ? 52 : Math.min(34, Math.max(14, across));
  const domain = agents.map(indexOf);
  const place = { x: "column", y: "row", pointerEvents: "none" };
  const roomy = across >= 72 && down >= 52;
  const step = across >= 20 ? 1 : across >= 6 ? 5 : 20;
  const axis = { type: "band", domain, tickSize: 0, label: null, padding: 0, round: false } as const;
  return (
    <Chart
      width={marginLeft + across * count}
      height={24 + down * count}
      margin={0}
      marginLeft={marginLeft}
      marginTop={24}
      x={{
        ...axis,
        axis: "top",
        ticks: domain.filter((index) => index === 0 || (index + 1) % step === 0),
        tickFormat: (index) =>
          count < ranksFrom ? shortened(agents[index].name, across - 8) : `${index + 1}`,
      }}
      y={{ ...axis, tickPadding: 8, tickFormat: (index) => labels[index] }}
      color={{ type: "identity" }}
      marks={[
        Plot.cell(domain, { x: indexOf, y: indexOf, fill: "#8a93a077", inset: 0.5 }),
        Plot.cell(cells, {
          x: "column",
          y: "row",
          fill: ({ shade }) => colours(shade),
          title: "tip",
          stroke: "#0002",
          strokeWidth: 0.6,
          inset: 0.5,
        }),
        across >= widest(cells.map(({ text }) => text)) + 4 &&
          Plot.text(cells, {
            ...place,
            text: "text",
            ...(roomy && { dy: -8, fontSize: 15, fontWeight: 600 }),
          }),
        roomy && Plot.text(cells, { ...place, text: "detail", dy: 11, fontSize: 11 }),
      ].map((mark) => mark || null)}
    />
  );
}
