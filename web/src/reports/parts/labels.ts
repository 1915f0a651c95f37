import { chartFont } from "./Figure";

const ruler = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
ruler.font = chartFont;

/** In pixels, in a chart. */
export const widthOf = (text: string) => ruler.measureText(text).width;

export const widest = (texts: string[]) => Math.ceil(Math.max(0, ...texts.map(widthOf)));

/** Cuts out the middle, since names often differ only at one end. */
export function shortened(text: string, pixels: number): string {
  if (widthOf(text) <= pixels) return text;
  const letters = [...text];
  const cut = (kept: number) => `${letters.slice(0, kept).join("")}…${letters.slice(-kept).join("")}`;
  let kept = Math.min(60, Math.ceil(letters.length / 2));
  while (kept > 1 && widthOf(cut(kept)) > pixels) kept--;
  return cut(kept);
}

export function inChunks<T>(items: T[], most: number): T[][] {
  const count = Math.ceil(items.length / most);
  const size = Math.ceil(items.length / count);
  return Array.from({ length: count }, (_, index) => items.slice(index * size, (index + 1) * size));
}
