// How a game tells a person of a hit: one that they gave, and one that they took.
import { ease, radians } from "../maths";
import type { Pixel } from "./layout";
import { cssColour, INK, type Overlay } from "./overlay";

const HURT = 0xff4b3e;

/** A cross of four strokes, `radius` pixels from the point. It spreads and fades as `share` goes from 0 to 1. */
export function drawHitMarker(overlay: Overlay, at: Pixel, radius: number, share: number): void {
  overlay.paint((pen) => {
    pen.translate(at.x, at.y);
    pen.globalAlpha = 1 - share ** 2;
    pen.beginPath();
    for (const angle of [45, 135, 225, 315].map(radians)) {
      const from = radius + 6 * ease(share);
      pen.moveTo(from * Math.cos(angle), from * Math.sin(angle));
      pen.lineTo((from + 13) * Math.cos(angle), (from + 13) * Math.sin(angle));
    }
    Object.assign(pen, { strokeStyle: `${cssColour(INK)}b0`, lineWidth: 7 });
    pen.stroke();
    Object.assign(pen, { strokeStyle: "#ffffff", lineWidth: 4 });
    pen.stroke();
  });
}

/** Reddens the screen's rim. */
export function drawHurtVignette(overlay: Overlay, alpha: number): void {
  if (alpha <= 0) return;
  overlay.paint((pen, { width, height }) => {
    pen.scale(width / 2, height / 2);
    const glow = pen.createRadialGradient(1, 1, 0.65, 1, 1, 1.35);
    glow.addColorStop(0, "#d0100000");
    glow.addColorStop(1, "#d01000");
    Object.assign(pen, { fillStyle: glow, globalAlpha: alpha });
    pen.fillRect(0, 0, 2, 2);
  });
}

/** A red wedge with its foot at `at`, on a circle round `centre`. It points outwards, to where a hit came from. */
export function drawHitDirection(overlay: Overlay, centre: Pixel, at: Pixel, alpha: number): void {
  const radius = Math.hypot(at.x - centre.x, at.y - centre.y);
  const half = 0.36;
  overlay.paint((pen) => {
    pen.translate(centre.x, centre.y);
    pen.rotate(Math.atan2(at.y - centre.y, at.x - centre.x));
    Object.assign(pen, { fillStyle: cssColour(HURT), strokeStyle: "#ffffff", lineWidth: 1.5 });
    pen.globalAlpha = alpha;
    pen.beginPath();
    pen.arc(0, 0, radius, -half, half);
    pen.quadraticCurveTo(radius + 6, 18, radius + 26, 0);
    pen.quadraticCurveTo(radius + 6, -18, radius * Math.cos(half), -radius * Math.sin(half));
    pen.fill();
    pen.stroke();
  });
}
