import { useLayoutEffect, useRef } from "preact/hooks";
import { Figure, pageWidth } from "../parts/Figure";
import { shortened } from "../parts/labels";
import { fixed, significant } from "../parts/numbers";
import { Section, Warning } from "../parts/Page";
import { coloursOf, Ramp } from "../parts/Ramp";
import { ranksFrom } from "./rows";
import type { Tournament } from "./types";

const colours = coloursOf("YlOrRd");
const shades = Array.from({ length: 64 }, (_, index) => colours(index / 63));
const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);

/** Each cell as a multiple of an even spread, after a 1-2-1 blur each way that keeps the total. */
function densityOf(counts: number[]): number[] {
  const side = Math.sqrt(counts.length);
  const blurred = (cells: number[], stride: number) =>
    cells.map((here, cell) => {
      const along = Math.floor(cell / stride) % side;
      const before = along > 0 ? cells[cell - stride] : here;
      const after = along < side - 1 ? cells[cell + stride] : here;
      return (before + 2 * here + after) / 4;
    });
  const even = sum(counts) / counts.length || 1;
  return blurred(blurred(counts, 1), side).map((count) => count / even);
}

/** Just under the greatest densities, so that one agent that stands still does not wash out the rest. */
function topOf(densities: number[][]): number {
  const visited = Float64Array.from(densities.flat().filter((density) => density > 0)).sort();
  return Number((visited[Math.floor(0.99 * (visited.length - 1))] ?? 1).toPrecision(2));
}

function Heat({ density, top, label }: { density: number[]; top: number; label: string }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const side = Math.sqrt(density.length);
  useLayoutEffect(() => {
    const pen = canvas.current?.getContext("2d");
    if (!pen) return;
    density.forEach((value, cell) => {
      if (value === 0) return;
      const share = Math.min(1, value / top);
      pen.globalAlpha = Math.min(0.88, 0.1 + 3 * share);
      pen.fillStyle = shades[Math.round(share * (shades.length - 1))];
      pen.fillRect(cell % side, Math.floor(cell / side), 1, 1);
    });
  }, []);
  return <canvas ref={canvas} width={side} height={side} role="img" aria-label={label} />;
}

function HeatFigure({ report, index, ground }: { report: Tournament; index: number; ground?: string }) {
  const { agents, map_size } = report;
  const title = report.heat_maps[index];
  const pictured = agents.flatMap(({ name, heat_maps }, place) =>
    heat_maps ? [{ name, place, counts: heat_maps[index] }] : [],
  );
  if (pictured.length === 0) return null;
  const densities = pictured.map(({ counts }) => densityOf(counts));
  const top = topOf(densities);
  const count = agents.length;
  const columns = count <= 3 ? 3 : count <= 8 && count !== 5 ? 4 : count <= 15 ? 5 : count <= 36 ? 6 : 8;
  return (
    <Figure
      title={title}
      caption="Each picture shows how that agent's own n counts are spread, on one scale for all."
    >
      <Ramp
        label="Density, where 1 is an even spread"
        colours={colours}
        marks={["0", significant(top / 2), `${significant(top)}+`]}
      />
      <div class="heat-maps" style={{ "--columns": columns }}>
        {pictured.map(({ name, place, counts }, at) => (
          <div key={name} title={name}>
            <div style={{ aspectRatio: map_size ? map_size[0] / map_size[1] : 1 }}>
              {ground && <img src={ground} alt="" />}
              <Heat density={densities[at]} top={top} label={`${title}: ${name}`} />
            </div>
            <p>
              {shortened(count >= ranksFrom ? `${place + 1}. ${name}` : name, pageWidth / columns - 12)}
              <br />
              <small>{`n = ${fixed(sum(counts))}`}</small>
            </p>
          </div>
        ))}
      </div>
    </Figure>
  );
}

export function HeatMaps(report: Tournament) {
  const { agents, heat_maps, map_size, map_picture } = report;
  if (heat_maps.length === 0) return null;
  const unpictured = agents.filter((agent) => !agent.heat_maps).map(({ name }) => name);
  const ground = map_picture && `data:image/png;base64,${map_picture}`;
  return (
    <Section title="Heat maps">
      <p>
        {map_size
          ? `Every match was played on the map that is shown in grey, which measures ${fixed(map_size[0])} by ${fixed(map_size[1])} m.`
          : "The maps were generated and differ from one pair of matches to the next, so these pictures lay all of them over each other. They show habits, such as keeping to the middle or the edge, and no particular place. For places, play a tournament on one map file."}{" "}
        The view is from above, with x to the right and z downwards. Counts are lightly smoothed.
      </p>
      {unpictured.length > 0 && (
        <Warning>
          {`There are no pictures of ${unpictured.join(", ")}: the release that began this database summed their counts with those against versions that are retired. A new database will have them.`}
        </Warning>
      )}
      {heat_maps.map((title, index) => (
        <HeatFigure key={title} report={report} index={index} ground={ground} />
      ))}
    </Section>
  );
}
