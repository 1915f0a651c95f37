import * as Plot from "@observablehq/plot";

/** From a number between 0 and 1 to a colour. */
export type Colours = (share: number) => string;

export function coloursOf(scheme: Plot.ColorScheme, range: [number, number] = [0, 1]): Colours {
  return Plot.scale({ color: { type: "linear", scheme, range, domain: [0, 1], clamp: true } }).apply;
}

/** The key to a scale of colours. `marks` are spread evenly along it. */
export function Ramp({ label, colours, marks }: { label: string; colours: Colours; marks: string[] }) {
  const stops = Array.from({ length: 11 }, (_, index) => colours(index / 10));
  return (
    <div class="ramp">
      {label}
      <div>
        <i style={{ background: `linear-gradient(to right, ${stops.join()})` }} />
        {marks.map((mark, index) => (
          <span key={index} style={{ left: `${(100 * index) / (marks.length - 1)}%` }}>
            {mark}
          </span>
        ))}
      </div>
    </div>
  );
}
