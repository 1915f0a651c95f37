// Lays out one frame's labels, and writes them.
import { cssColour, INK } from "./ink";
import { type Box, boxAround, moved, type Pixel, shiftToFit } from "./layout";

export interface LabelStyle {
  colour?: number;
  /** The colour of a plate behind the text. Without one the text is outlined. */
  plate?: number;
  size?: number;
  alpha?: number;
  /** Pixels above the point. */
  lift?: number;
  /** Whether it waits at the screen's edge while its point is out of view. A plate then gets a pointer. */
  pinned?: boolean;
  /** The size of that pointer. */
  pointer?: number;
  /** Whether it stays at its point, even if it meets another label. */
  fixed?: boolean;
}

export interface Label extends LabelStyle {
  text: string;
  /** Its point, or the pointer that stands for it. */
  anchor: Pixel;
  /** In radians, if its point is out of view. */
  pointing?: number;
}

/** In pixels. A label that finds no room within this of its place is left out, unless it is pinned. */
const REACH = 56;
/** From the middle of a pointer to its label. */
const POINTER_GAP = 20;

const ANYWHERE = boxAround({ x: 0, y: 0 }, Infinity);

type Pen = CanvasRenderingContext2D;

const fontOf = ({ size = 12 }: Label) => `600 ${size}px system-ui, sans-serif`;

/** Above its point, or behind its pointer. */
function boxWanted(pen: Pen, label: Label): Box {
  const { text, anchor, pointing, plate, size = 12, lift = 0 } = label;
  pen.font = fontOf(label);
  const across = pen.measureText(text).width / 2 + (plate === undefined ? 2 : 6);
  const down = size / 2 + (plate === undefined ? 1 : 3);
  const box = boxAround(anchor, across, down);
  if (pointing === undefined) return moved(box, { x: 0, y: -lift });
  return moved(box, {
    x: -Math.cos(pointing) * (across + POINTER_GAP),
    y: -Math.sin(pointing) * (down + POINTER_GAP),
  });
}

function write(pen: Pen, label: Label, { left, top, right, bottom }: Box): void {
  const { text, colour = 0xffffff, plate, alpha = 1 } = label;
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  Object.assign(pen, { font: fontOf(label), globalAlpha: alpha });
  if (plate === undefined) {
    Object.assign(pen, { strokeStyle: `${cssColour(INK)}d0`, lineWidth: 3.5 });
    pen.strokeText(text, x, y);
  } else {
    pen.fillStyle = cssColour(plate);
    pen.beginPath();
    pen.roundRect(left, top - 0.5, right - left, bottom - top, 5);
    pen.fill();
  }
  pen.fillStyle = cssColour(colour);
  pen.fillText(text, x, y);
}

/** The labels of one point move as one, or a remark would seem to be about a neighbour. Those with the right of way come first. */
function stacksOf(labels: Label[]): Label[][] {
  const stacks = new Map<string, Label[]>();
  for (const label of labels.toReversed().sort((a, b) => Number(!!b.pinned) - Number(!!a.pinned))) {
    const key = `${label.anchor.x} ${label.anchor.y}`;
    const stack = stacks.get(key) ?? [];
    if (stack.every(({ text }) => text !== label.text)) stacks.set(key, [...stack, label]);
  }
  return [...stacks.values()];
}

/** Each goes as near to its place as `obstacles` and the others allow. Pinned ones choose first, and then later ones. */
export function drawLabels(pen: Pen, labels: Label[], screen: Box, obstacles: Box[]): void {
  for (const label of labels) if (label.fixed) write(pen, label, boxWanted(pen, label));
  const taken = [...obstacles];
  for (const stack of stacksOf(labels.filter(({ fixed }) => !fixed))) {
    const boxes: Box[] = [];
    for (const box of stack.map((label) => boxWanted(pen, label)))
      boxes.push(moved(box, shiftToFit([box], ANYWHERE, boxes, Infinity) ?? { x: 0, y: 0 }));
    const shift = shiftToFit(boxes, screen, taken, stack[0].pinned ? Infinity : REACH);
    if (!shift) continue;
    for (const [index, label] of stack.entries()) {
      const box = moved(boxes[index], shift);
      taken.push(box);
      write(pen, label, box);
    }
  }
}
