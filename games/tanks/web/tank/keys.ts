import type { Input } from "holmgang";

export const DRIVING_CONTROLS: [keys: string, effect: string][] = [
  ["W S ↑ ↓", "Forward, back"],
  ["A D ← →", "Turn"],
  ["Shift", "Turn slowly"],
];

const FINE_STEERING = 0.35;

/** Both run from -1 to 1. Positive steering is to the right. */
export function drivingOf(input: Input): { throttle: number; steering: number } {
  const held = (...codes: string[]) => Number(input.isHeld(...codes));
  const turn = held("KeyD", "ArrowRight") - held("KeyA", "ArrowLeft");
  return {
    throttle: held("KeyW", "ArrowUp") - held("KeyS", "ArrowDown"),
    steering: turn * (held("ShiftLeft", "ShiftRight") ? FINE_STEERING : 1),
  };
}
