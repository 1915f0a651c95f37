import * as Plot from "@observablehq/plot";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { slug } from "./Page";

/** Of the page's text, in pixels. Charts are drawn at this width and shrink with the page. */
export const pageWidth = 880;
export const chartFont = "12px system-ui, sans-serif";

/** Told apart with any common kind of colour blindness. The first is for a lone series. */
export const palette = ["#2a6fa8", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#b5ab2e", "#555"];
export const colourAt = (index: number) => palette[index % palette.length];
export const faint = "#8a93a0";

/** Takes the options of Observable Plot. */
export function Chart(options: Plot.PlotOptions) {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const style = { font: chartFont, overflow: "visible" };
    holder.current?.replaceChildren(Plot.plot({ width: pageWidth, style, ...options }));
  }, [options]);
  return <div class="chart" ref={holder} />;
}

export function Legend({ entries }: { entries: { label: string; colour: string; help?: string }[] }) {
  return (
    <ul class="legend">
      {entries.map(({ label, colour, help }) => (
        <li key={label} title={help}>
          <i style={{ background: colour }} />
          {label}
        </li>
      ))}
    </ul>
  );
}

/** A numbered figure. The caption says how to read it. */
export function Figure(props: { title: string; caption?: ComponentChildren; children: ComponentChildren }) {
  return (
    <figure data-name={slug(props.title)}>
      <div class="drawing">{props.children}</div>
      <figcaption>
        <b>{props.title}.</b> {props.caption}
      </figcaption>
    </figure>
  );
}
