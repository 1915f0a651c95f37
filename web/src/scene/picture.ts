// A map from above, in 2D.
import { clamp } from "../maths";
import type { Land } from "./land";
import type { Objects, Part } from "./objects";
import { cssColour } from "./overlay";

/** One pixel for each cell, shaded by the slope. */
export function pictureOf(land: Land): HTMLCanvasElement {
  const { columns, rows, heights, colours } = land;
  const image = new ImageData(columns, rows);
  for (let cell = 0; cell < columns * rows; cell++) {
    const vertex = cell + Math.floor(cell / columns);
    const slope = (heights[vertex + columns + 2] - heights[vertex]) / land.cellSize;
    const light = 1 + clamp(0.35 * slope, -0.3, 0.3);
    for (let channel = 0; channel < 3; channel++)
      image.data[4 * cell + channel] = light * colours[3 * cell + channel];
    image.data[4 * cell + 3] = 255;
  }
  const canvas = Object.assign(document.createElement("canvas"), { width: columns, height: rows });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

/** The pen's unit must be a metre. */
export function drawParts(pen: CanvasRenderingContext2D, objects: Objects, parts: Part[]): void {
  for (const part of parts) {
    const { matrix, bounds, colour } = part;
    const kind = objects.kindOf(part);
    pen.beginPath();
    if (kind === "crown") {
      pen.fillStyle = cssColour(colour);
      pen.arc(bounds.center.x, bounds.center.z, 0.6 * bounds.radius, 0, 2 * Math.PI);
      pen.fill();
    } else if (kind === "wall") {
      const reach = (0.8 * bounds.radius) / Math.hypot(matrix[0], matrix[2]);
      Object.assign(pen, { strokeStyle: "#55524b", lineWidth: 1 });
      pen.moveTo(bounds.center.x - matrix[0] * reach, bounds.center.z - matrix[2] * reach);
      pen.lineTo(bounds.center.x + matrix[0] * reach, bounds.center.z + matrix[2] * reach);
      pen.stroke();
    }
  }
}
