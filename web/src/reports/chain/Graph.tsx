import dagre from "@dagrejs/dagre";
import * as Plot from "@observablehq/plot";
import { counted } from "../../text";
import { Chart, chartFont, Figure, pageWidth } from "../parts/Figure";
import { shortened, widest, widthOf } from "../parts/labels";
import { fixed, significant } from "../parts/numbers";
import { coloursOf, Ramp } from "../parts/Ramp";
import type { Chain } from "./types";

interface Point {
  x: number;
  y: number;
}

const boxHeight = 34;
const loopHeight = 36;
const tallestGraph = 720;

export const chance = (value: number) =>
  value > 0 && value < 1e-3 ? value.toExponential(1) : significant(value);

/** A Catmull-Rom spline, which passes through every point and so through the arrow's label. */
function curveThrough(points: Point[]): string {
  const handle = (index: number, sign: number) => {
    const { x, y } = points[index];
    const [before, after] = [points[index - 1] ?? { x, y }, points[index + 1] ?? { x, y }];
    return `${x + (sign * (after.x - before.x)) / 6},${y + (sign * (after.y - before.y)) / 6}`;
  };
  return points
    .map(({ x, y }, index) =>
      index === 0 ? `M${x},${y}` : `C${handle(index - 1, 1)} ${handle(index, -1)} ${x},${y}`,
    )
    .join("");
}

function laidOut({ states, pictures: { graph } }: Chain, rankdir: "LR" | "TB") {
  const layout = new dagre.graphlib.Graph();
  layout.setGraph({
    rankdir,
    nodesep: 2 * loopHeight + 6,
    edgesep: 16,
    ranksep: graph.states.length > 8 ? 24 : 80,
    marginx: 12,
    marginy: loopHeight + 8,
  });
  for (const state of graph.states) {
    const label = shortened(states[state], 150);
    layout.setNode(`${state}`, { label, width: Math.max(40, 1.1 * widthOf(label) + 20), height: boxHeight });
  }
  for (const { from, to, probability } of graph.edges) {
    const width = widthOf(chance(probability));
    if (from !== to) layout.setEdge(`${from}`, `${to}`, { width, height: 14, labelpos: "c" });
  }
  dagre.layout(layout);
  const { width = 0, height = 0 } = layout.graph();
  return { layout, width, height, scale: Math.min(1, pageWidth / width, tallestGraph / height) };
}

export function Graph(chain: Chain) {
  const { states, start, absorbing } = chain;
  const { graph } = chain.pictures;
  const [across, down] = [laidOut(chain, "LR"), laidOut(chain, "TB")];
  const { layout, width, height, scale } = across.scale >= 0.8 * down.scale ? across : down;
  const arrows = graph.edges.map(({ from, to, probability }) => {
    if (from !== to) {
      const { points, x, y } = layout.edge(`${from}`, `${to}`);
      return { from, to, probability, path: curveThrough(points), x, y };
    }
    const { x, y } = layout.node(`${from}`);
    const top = y - boxHeight / 2;
    return {
      from,
      to,
      probability,
      path: `M${x - 8},${top}c-12,-28 28,-28 16,0`,
      x,
      y: top - loopHeight + 6,
    };
  });
  const caption = [
    "Each arrow has the chance of that step. The start is shaded.",
    absorbing.length > 0 && "Absorbing states have a heavy border.",
    graph.states.length < states.length &&
      `Of ${fixed(states.length)} states, these ${graph.states.length} are the start and the likeliest to be reached from it.`,
    graph.edges.length < graph.transitions &&
      `Only ${graph.edges.length} of ${counted(graph.transitions, "transition")} are drawn.`,
  ];
  return (
    <Figure title="The chain" caption={caption.filter(Boolean).join(" ")}>
      <div class="chart">
        <svg
          class="graph"
          viewBox={`0 0 ${width} ${height}`}
          width={scale * width}
          style={{ font: chartFont }}
          role="img"
          aria-label="The chain's graph"
        >
          <marker
            id="arrow"
            viewBox="0 0 10 10"
            refX="9"
            refY="5"
            markerWidth="10"
            markerHeight="10"
            markerUnits="userSpaceOnUse"
            orient="auto"
          >
            <path d="M0,1L10,5L0,9z" />
          </marker>
          {arrows.map(({ from, to, path, probability }) => (
            <path
              key={`${from} ${to}`}
              class="arrow"
              d={path}
              stroke-width={0.8 + 1.6 * probability}
              marker-end="url(#arrow)"
            />
          ))}
          {arrows.map(({ from, to, probability, x, y }) => (
            <text key={`${from} ${to}`} class="chance" x={x} y={y}>
              {chance(probability)}
            </text>
          ))}
          {graph.states.map((state) => {
            const { x, y, width: wide, label } = layout.node(`${state}`);
            const name = states[state];
            return (
              <g key={state} transform={`translate(${x},${y})`}>
                <title>{name}</title>
                <rect
                  x={-wide / 2}
                  y={-boxHeight / 2}
                  width={wide}
                  height={boxHeight}
                  rx="7"
                  fill={name === start ? "#d5e6f5" : "white"}
                  stroke-width={absorbing.includes(name) ? 3 : 1.2}
                />
                <text font-weight="600">{label}</text>
              </g>
            );
          })}
        </svg>
      </div>
    </Figure>
  );
}

/** For a chain that its graph cannot show whole. */
export function TransitionMatrix({ states, pictures: { matrix } }: Chain) {
  const colours = coloursOf("Blues", [0.12, 1]);
  const cells = matrix.rows.flatMap((row, y) =>
    row.flatMap((value, x) => (value > 0 ? [{ x, y, value }] : [])),
  );
  const top = Math.max(...cells.map(({ value }) => value));
  const labels = matrix.rows.map((_, index) => shortened(states[index * matrix.block], 120));
  const domain = labels.map((_, index) => index);
  const ticks = domain.filter((index) => index % Math.ceil(domain.length / 24) === 0);
  const axis = { domain, ticks, tickFormat: (index: number) => labels[index], padding: 0, round: false };
  const margin = widest(labels) + 36;
  const blocks = `A cell covers ${matrix.block} states each way, and has their mean chance to step into that block.`;
  return (
    <Figure
      title="Transition matrix"
      caption={`States are in the file's order. ${matrix.block > 1 ? blocks : ""}`}
    >
      <Ramp label="Chance" colours={colours} marks={["0", chance(top / 2), chance(top)]} />
      <Chart
        width={margin + 520}
        height={margin + 520}
        margin={1}
        marginLeft={margin}
        marginBottom={margin}
        x={{ ...axis, label: "To", tickRotate: -90 }}
        y={{ ...axis, label: "From" }}
        color={{ type: "identity" }}
        marks={[
          Plot.cell(cells, {
            x: "x",
            y: "y",
            fill: ({ value }) => colours(value / top),
            title: ({ x, y, value }) => `${labels[y]} → ${labels[x]}: ${chance(value)}`,
          }),
          Plot.frame(),
        ]}
      />
    </Figure>
  );
}
