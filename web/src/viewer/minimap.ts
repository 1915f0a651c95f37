import type { View } from "../games/game";
import { type Point, radians } from "../maths";
import type { Part } from "../scene/objects";
import { cssColour, INK } from "../scene/overlay";
import { drawParts, pictureOf } from "../scene/picture";
import type { World } from "../scene/world";

/** The longer side, in CSS pixels. */
const SIDE = 184;

export class Minimap {
  readonly canvas = document.createElement("canvas");
  private readonly backdrop = document.createElement("canvas");
  private readonly ground: HTMLCanvasElement;
  /** Pixels of the canvas for a metre. */
  private readonly scale: number;
  private drawnParts = "";

  constructor(
    private readonly world: World,
    onPick: (point: Point) => void,
  ) {
    const { land } = world;
    this.ground = pictureOf(land);
    this.scale = (SIDE * Math.max(1, devicePixelRatio)) / land.span;
    for (const canvas of [this.canvas, this.backdrop]) {
      Object.assign(canvas, { width: land.width * this.scale, height: land.depth * this.scale });
    }
    this.canvas.onclick = ({ offsetX, offsetY }) => {
      const metres = land.width / this.canvas.clientWidth;
      onPick({ x: offsetX * metres, z: offsetY * metres });
    };
  }

  draw(view: View, shown: (part: Part) => boolean): void {
    const pen = this.canvas.getContext("2d") as CanvasRenderingContext2D;
    const pixel = this.world.land.span / SIDE;
    this.refreshBackdrop(view, shown);
    pen.resetTransform();
    pen.drawImage(this.backdrop, 0, 0);
    pen.scale(this.scale, this.scale);
    const shape = (colour: string, outline: string, trace: () => void) => {
      Object.assign(pen, { fillStyle: colour, strokeStyle: outline, lineWidth: 1.2 * pixel });
      pen.beginPath();
      trace();
      pen.closePath();
      pen.fill();
      pen.stroke();
    };

    if (view.sight) {
      const { from, facing, range, angle } = view.sight;
      shape("#ffffff38", "#ffffff90", () => {
        pen.moveTo(from.x, from.z);
        pen.arc(from.x, from.z, range, radians(facing - angle / 2), radians(facing + angle / 2));
      });
    }
    for (const { points, colour } of view.traces) {
      Object.assign(pen, { strokeStyle: cssColour(colour), lineWidth: 1.8 * pixel, lineJoin: "round" });
      pen.beginPath();
      for (const { x, z } of points) pen.lineTo(x, z);
      pen.stroke();
    }
    for (const { at, colour, size, square, text } of view.pins) {
      const radius = size * pixel;
      shape(cssColour(colour), `${cssColour(INK)}90`, () => {
        if (square) pen.rect(at.x - radius, at.z - radius, 2 * radius, 2 * radius);
        else pen.arc(at.x, at.z, radius, 0, 2 * Math.PI);
      });
      if (!text) continue;
      Object.assign(pen, { fillStyle: "#ffffff", textAlign: "center", textBaseline: "middle" });
      pen.font = `700 ${1.5 * radius}px system-ui, sans-serif`;
      pen.fillText(text, at.x, at.z + 0.1 * radius);
    }
    for (const { seat, position, facing, absent, colour } of view.actors.values()) {
      if (absent) continue;
      const own = seat === view.followed;
      const [radius, angle] = [(own ? 5 : 3.6) * pixel, radians(facing)];
      shape(cssColour(colour ?? view.colourOf(seat)), own ? "#ffffff" : cssColour(INK), () => {
        pen.arc(position.x, position.z, radius, angle + 1, angle - 1);
        pen.lineTo(position.x + 1.9 * radius * Math.cos(angle), position.z + 1.9 * radius * Math.sin(angle));
      });
    }
  }

  private refreshBackdrop(view: View, shown: (part: Part) => boolean): void {
    const { land, objects } = this.world;
    const parts = objects.parts.filter(shown);
    const key = `${view.hiding && view.followed} ${parts.length}`;
    if (key === this.drawnParts) return;
    this.drawnParts = key;
    const pen = this.backdrop.getContext("2d") as CanvasRenderingContext2D;
    pen.setTransform(this.scale, 0, 0, this.scale, 0, 0);
    pen.drawImage(this.ground, 0, 0, land.width, land.depth);
    drawParts(pen, objects, parts);
  }
}
