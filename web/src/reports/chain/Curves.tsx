import * as Plot from "@observablehq/plot";
import { Chart, colourAt, Figure, faint, Legend, palette } from "../parts/Figure";
import { shortened } from "../parts/labels";
import { fixed, significant } from "../parts/numbers";
import type { Chain, Curve, Estimate } from "./types";

const frame = { height: 300, marginLeft: 58, marginRight: 30, marginTop: 26, marginBottom: 42 };
const stepAxis = {
  label: "Step",
  labelAnchor: "center",
  labelArrow: false,
  tickFormat: (step: number) =>
    step >= 1e7 ? step.toExponential() : Number.isInteger(step) ? fixed(step) : "",
} as const;
const chanceAxis = { label: "Chance", labelArrow: false, grid: true, zero: true, nice: true } as const;

/** A state keeps its colour from one chart to the next, as far as the colours last. */
function styled({ states, pictures }: Chain, curves: Curve[]) {
  const named = (some: Curve[]) => some.flatMap(({ state }) => state ?? []);
  const all = [...new Set([...named(pictures.distribution), ...named(curves)])];
  const order = all.length <= palette.length ? all : named(curves);
  return curves.map(({ state, values }) => ({
    state,
    label: state === null ? "all others" : shortened(states[state], 200),
    colour: state === null ? "#c3c9d1" : colourAt(order.indexOf(state)),
    values,
  }));
}

const lineOf = (times: number[], values: number[], stroke: string) =>
  Plot.line(
    times.map((time, index) => [time, values[index]]),
    { stroke, strokeWidth: 2 },
  );

function simulatedAt(x: number, estimate: Estimate | undefined, stroke: string): Plot.Markish {
  if (!estimate) return null;
  return [
    Plot.ruleX([x], { y1: estimate.low, y2: estimate.high, stroke, strokeWidth: 1.5 }),
    Plot.dot([[x, estimate.value]], { stroke, fill: "white", r: 3.5 }),
  ];
}

const cutShort = ({ pictures }: Chain) =>
  pictures.settled ? "" : " The chain has not settled by the last step that is drawn.";

export function DistributionCurves(chain: Chain) {
  const { steps, simulation, pictures } = chain;
  const { times } = pictures;
  const curves = styled(chain, pictures.distribution);
  const sampled = times[1] > 1 ? `, sampled every ${fixed(times[1])} steps` : "";
  const marked = steps <= times[times.length - 1];
  const rings = marked && simulation ? " Rings are the simulation's estimates, with 95% intervals." : "";
  return (
    <Figure
      title="Distribution over time"
      caption={`The exact chance to be in each state${sampled}.${rings}${cutShort(chain)}`}
    >
      <Legend entries={curves} />
      <Chart
        {...frame}
        x={stepAxis}
        y={chanceAxis}
        marks={[
          marked ? Plot.ruleX([steps], { stroke: faint, strokeDasharray: "3 3" }) : null,
          curves.map(({ values, colour }) => lineOf(times, values, colour)),
          curves.map(({ state, colour }) =>
            marked && state !== null ? simulatedAt(steps, simulation?.distribution[state], colour) : null,
          ),
        ]}
      />
    </Figure>
  );
}

export function AbsorptionCurves(chain: Chain) {
  const { states, absorption, simulation, pictures } = chain;
  const { times } = pictures;
  const curves = styled(chain, pictures.absorption);
  const rings = simulation ? " Rings are the simulation's estimates of those, with 95% intervals." : "";
  return (
    <Figure
      title="Absorption"
      caption={`The exact chance to have ended in each absorbing state by a step. Dashed lines are the chances in the end.${rings}${cutShort(chain)}`}
    >
      <Legend entries={curves} />
      <Chart
        {...frame}
        x={stepAxis}
        y={chanceAxis}
        marks={curves.map(({ state, values, colour }) => [
          lineOf(times, values, colour),
          state === null
            ? null
            : [
                Plot.ruleY([absorption[states[state]]], { stroke: colour, strokeDasharray: "4 4" }),
                simulatedAt(times[times.length - 1], simulation?.absorption[states[state]], colour),
              ],
        ])}
      />
    </Figure>
  );
}

export function StepsToAbsorption(chain: Chain) {
  const { mean_steps, simulation, pictures } = chain;
  const { times } = pictures;
  const curves = styled(chain, pictures.absorption);
  const stride = times[1];
  const bars = curves.flatMap(({ values, colour }) =>
    times.slice(1).map((time, index) => ({
      x1: time - stride + 0.5,
      x2: time + 0.5,
      y: Math.max(0, values[index + 1] - values[index]),
      colour,
    })),
  );
  const mean = mean_steps !== null && mean_steps <= times[times.length - 1] ? [mean_steps] : [];
  const simulated = mean.length > 0 && simulation?.mean_steps ? [simulation.mean_steps] : [];
  const caption = [
    `The exact chance to be absorbed ${stride === 1 ? "on each step" : `within each ${fixed(stride)} steps`}.`,
    simulated.length > 0 && "The grey band is the 95% interval of the simulated mean.",
  ];
  return (
    <Figure title="Steps to absorption" caption={caption.filter(Boolean).join(" ") + cutShort(chain)}>
      <Legend entries={curves} />
      <Chart
        {...frame}
        x={{ ...stepAxis, zero: true }}
        y={chanceAxis}
        color={{ type: "identity" }}
        marks={[
          Plot.rectY(bars, { x1: "x1", x2: "x2", y: "y", fill: "colour", insetLeft: 0.5 }),
          Plot.rectX(simulated, { x1: "low", x2: "high", fill: "#0003" }),
          Plot.ruleX(mean),
          Plot.text(mean, {
            x: (at) => at,
            text: (at) => `mean ${significant(at, 4)}`,
            frameAnchor: "top",
            dy: -15,
          }),
          Plot.ruleY([0]),
        ]}
      />
    </Figure>
  );
}
