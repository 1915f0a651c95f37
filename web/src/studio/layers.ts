// Colours for a generator's layers.
import { Color } from "three";
import type { Layer } from "../api";
import { clamp, mix, scatter } from "../maths";
import { bytesOf, floatsOf } from "../stream/decode";
import type { SceneData } from "../stream/types";
import { rounded, spaced } from "../text";

export interface Painting {
  /** Red, green and blue bytes for each cell. */
  colours: Uint8Array;
  help?: string;
  keys?: { name: string; colour: number }[];
  ramp?: { stops: number[]; low: string; high: string };
}

const HELP: Record<string, string> = {
  voronoi: "The cells from which the land is built.",
  elevation: "Height above the sea, as the generator sees it.",
  heightmap: "The noise from 0 to 1, before the sea level and the height curve.",
  moisture: "Moisture spreads from rivers and lakes, and decides the biome together with elevation.",
  biome: "The biome decides the colour of the ground, and what grows there.",
  walkable: "Deep water, steep slopes and the footprints of objects block the way.",
};
const SEA = 3;
const HEIGHTS = [0x1c3a63, 0x2d8f8a, 0x9ccb62, 0xf4dd72, 0xfffaf0];
const WETNESS = [0xd9a860, 0xf1e7b8, 0x6cc2b0, 0x2a6fb5, 0x1b2f6b];
const WALKING = [
  { name: "blocked", colour: 0x39424e },
  { name: "walkable", colour: 0x8fd67c },
];

function onRamp(stops: number[], share: number): number {
  const place = clamp(share) * (stops.length - 1);
  const [from, to] = [stops[Math.floor(place)], stops[Math.ceil(place)]];
  const channel = (shift: number) => mix((from >> shift) & 255, (to >> shift) & 255, place % 1) << shift;
  return channel(16) | channel(8) | channel(0);
}

/** The ground's own greens are too alike for a key, so neighbours in the list are pushed apart. */
function distinct(colour: number, index: number): number {
  const own = new Color(colour);
  const isGreen = own.g > own.r && own.g > own.b;
  return (isGreen ? own.offsetHSL(0.09 * ((index % 3) - 1), 0.1, index % 2 ? 0.07 : -0.05) : own).getHex();
}

/** The ground's own colours, with a shade and a dark border for each region of one value. */
function outlined(values: Float32Array, { colours, columns }: SceneData): Uint8Array {
  return bytesOf(colours).map((channel, index) => {
    const cell = Math.floor(index / 3);
    const border = values[cell] !== values[cell + 1] || values[cell] !== values[cell + columns];
    return channel * (border ? 0.55 : mix(0.82, 1, scatter(values[cell])));
  });
}

export function paintingOf({ name, values: encoded, legend }: Layer, scene: SceneData): Painting {
  const values = floatsOf(encoded);
  const water = bytesOf(scene.water);
  const painted = (colourOf: (value: number) => number) => {
    const colours = new Uint8Array(3 * values.length);
    values.forEach((value, cell) => {
      const colour = name === "moisture" && water[cell] === SEA ? WALKING[0].colour : colourOf(value);
      colours.set([colour >> 16, colour >> 8, colour], 3 * cell);
    });
    return { colours, help: HELP[name] };
  };

  const keys = legend?.map((key, at) => ({ name: spaced(key.name), colour: distinct(key.colour, at) }));
  const classes = name === "walkable" ? WALKING : keys;
  if (classes) {
    const present = new Set(values);
    return {
      ...painted((value) => classes[value]?.colour ?? 0),
      keys: classes.filter((_, at) => present.has(at)),
    };
  }
  if (name === "voronoi") return { colours: outlined(values, scene), help: HELP[name] };
  const low = values.reduce((a, b) => Math.min(a, b));
  const high = values.reduce((a, b) => Math.max(a, b));
  const stops = name === "moisture" ? WETNESS : HEIGHTS;
  return {
    ...painted((value) => onRamp(stops, (value - low) / (high - low || 1))),
    ramp: { stops, low: rounded(low), high: rounded(high) },
  };
}
