// The view of a game with no folder here: its map, and a figure for each of its `players` with a position.
import type { Vec3 } from "../maths";
import { drawFigure } from "../scene/figure";
import type { Shapes } from "../stream/types";
import { spaced, titled } from "../text";
import { defineGame } from "./game";

interface Plain extends Shapes {
  frame: { players?: unknown } | null;
  event: { type: string; seat?: unknown };
}

const numberOr = <T>(value: unknown, otherwise: T) => (typeof value === "number" ? value : otherwise);

function positionOf(value: unknown): Vec3 | undefined {
  const { x, y, z } = (value ?? {}) as Record<string, unknown>;
  return typeof x === "number" && typeof z === "number" ? { x, y: numberOr(y, 0), z } : undefined;
}

export const plainGame = (name: string) =>
  defineGame<Plain>({
    name,
    title: titled(name),
    camera: { distance: 25, pitch: 40, trails: false },

    actors(frame, { header }) {
      return (Array.isArray(frame?.players) ? frame.players : []).flatMap((player, index) => {
        const [seat, position] = [numberOr(player?.seat, index), positionOf(player?.position)];
        if (!position || !header.seats[seat]) return [];
        return { seat, position, facing: numberOr(player.facing, 0), score: numberOr(player.score, null) };
      });
    },

    draw({ actors, sketch, seconds, colourOf, inside }) {
      for (const actor of actors.values()) {
        if (actor.seat === inside) continue;
        drawFigure(sketch, { ...actor, seconds }, { shirt: colourOf(actor.seat), trousers: 0x39424e });
      }
    },

    note({ type, seat }, { header }) {
      return typeof seat === "number" && header.seats[seat]
        ? { seat, words: [seat, spaced(type)] }
        : undefined;
    },
  });
