import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { api, type Catalogue, type GeneratorEntry, type Parameter, type Settings } from "../api";
import { views } from "../games";
import type { Point } from "../maths";
import { address } from "../routes";
import type { Orbit } from "../scene/orbit";
import { bytesOf } from "../stream/decode";
import { counted, titled } from "../text";
import { Choice } from "../ui/Choice";
import { Fields, randomSeed, SeedField } from "../ui/Fields";
import { useHosted, useLoaded, useTitle } from "../ui/hooks";
import { BackLink } from "../ui/Icon";
import { Problem } from "../ui/Problem";
import type { ChunkLook, Tally } from "./chunks";
import { DetailKey, DetailSwitches } from "./Detail";
import { CHUNK_SIDE, type ChunksReply, DETAIL_STEPS } from "./messages";
import { orbitOver, Preview } from "./preview";

const EXTENTS = ["bounded", "endless"] as const;
const CHUNKS_ACROSS = 7;
const SETTLING_MS = 150;
const MOVES: [string, number, number][] = [
  ["West", -CHUNK_SIDE, 0],
  ["North", 0, -CHUNK_SIDE],
  ["South", 0, CHUNK_SIDE],
  ["East", CHUNK_SIDE, 0],
  ["100 km east", 100_000, 0],
];

/** Follows `value` once it has stopped changing, so that dragging a slider asks for one terrain. */
function useSettled<T>(value: T): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), SETTLING_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}

function totalOf(tallies: Tally[]): string {
  const sum = (key: "chunks" | "triangles") => tallies.reduce((total, tally) => total + tally[key], 0);
  return `${counted(sum("chunks"), "chunk")} · ${counted(sum("triangles"), "triangle")}`;
}

function Heightmap({ side, greys }: ChunksReply["heightmap"]) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const image = new ImageData(side, side);
    for (const [pixel, grey] of bytesOf(greys).entries()) image.data.set([grey, grey, grey, 255], 4 * pixel);
    canvas.current?.getContext("2d")?.putImageData(image, 0, 0);
  }, [greys]);
  return <canvas ref={canvas} class="heightmap" width={side} height={side} aria-label="Heightmap" />;
}

interface SideProps {
  generator: GeneratorEntry;
  seed: number;
  settings: Settings;
  /** A step for a bounded map, or a place on endless terrain. */
  part: { step: number } | Point;
  orbit: Orbit;
  look: ChunkLook;
}

function Side({ generator: { name }, seed, settings, part, orbit, look }: SideProps) {
  const { host, guest, error } = useHosted((element) => new Preview(element));
  const [tallies, setTallies] = useState<Tally[]>([]);
  const wanted = useSettled(JSON.stringify({ generator: name, seed, settings, ...part }));
  const made = useLoaded(() => api.chunks(JSON.parse(wanted)), [wanted]);
  useEffect(() => {
    if (!guest || !made.value) return;
    guest.showChunks(made.value, orbit);
    setTallies(guest.chunks.tallies());
  }, [guest, made.value]);
  useEffect(() => guest?.chunks.show(look), [guest, look]);

  const prefixed = Object.entries(settings).map(([key, value]) => [`map.${key}`, String(value)]);
  const terrain = { generator: name, seed, ...("x" in part && part), ...Object.fromEntries(prefixed) };
  const links = [...views.values()].flatMap(({ terrainLink }) => (terrainLink ? [terrainLink(terrain)] : []));
  return (
    <section class="view" aria-label={titled(name)}>
      <div ref={host} class="stage" />
      <div class="over">
        <div class="row top">
          <div class="stack grow">
            <h2 class="panel">{titled(name)}</h2>
            {look.levels && <DetailKey tallies={tallies} />}
          </div>
          {made.value && <Heightmap {...made.value.heightmap} />}
        </div>
        <Problem message={error ?? made.error} />
        <p class="panel caption" role="status">
          {made.busy ? "Generating…" : totalOf(tallies)}
          {links.map(([label, href]) => (
            <small key={href}>
              <a href={href}>{label}</a>
            </small>
          ))}
        </p>
      </div>
    </section>
  );
}

/** The generators that make endless terrain, side by side. */
export function Comparison({ catalogue }: { catalogue: Catalogue }) {
  const generators = catalogue.generators.filter(({ endless }) => endless);
  const [seed, setSeed] = useState<number | null>(randomSeed);
  const [extent, setExtent] = useState<(typeof EXTENTS)[number]>("bounded");
  const [step, setStep] = useState(1);
  const [place, setPlace] = useState<Point>({ x: 0, z: 0 });
  const [look, setLook] = useState<ChunkLook>({ levels: false, wireframe: false });
  const [shared, setShared] = useState<Settings>({});
  const [own, setOwn] = useState<Record<string, Settings>>({});
  const bounded = extent === "bounded";
  const orbit = useMemo(() => orbitOver((bounded ? 1 : CHUNKS_ACROSS) * CHUNK_SIDE), [bounded]);
  useTitle("Fractal terrain");

  const applies = ({ name, stage }: Parameter) =>
    stage === "surface" && name !== "size" && (bounded || name !== "falloff");
  const isShared = ({ name }: Parameter) =>
    generators.every(({ parameters }) => parameters.some((other) => other.name === name));
  return (
    <main class="studio comparison">
      <div class="sidebar stack">
        <header class="row">
          <BackLink href={address("studio")} label="Map studio" />
          <h1>Fractal terrain</h1>
        </header>
        <div class="row">
          <b class="grow">Seed</b>
          <SeedField seed={seed} onChange={setSeed} />
        </div>
        <Choice label="Extent" options={EXTENTS} value={extent} onPick={setExtent} />
        {bounded ? (
          <div class="labelled">
            <span>Metres between vertices</span>
            <Choice label="Level of detail" options={DETAIL_STEPS} value={step} onPick={setStep} />
          </div>
        ) : (
          <div class="labelled">
            <span>
              Around x {place.x.toLocaleString("en")} m, z {place.z.toLocaleString("en")} m
            </span>
            <div class="row wrap">
              {MOVES.map(([label, x, z]) => (
                <button
                  type="button"
                  key={label}
                  onClick={() => setPlace({ x: place.x + x, z: place.z + z })}
                >
                  {label}
                </button>
              ))}
            </div>
          </div>
        )}
        <DetailSwitches look={look} onChange={setLook} />
        <div class="scroll stack">
          {generators.map(({ name, parameters }) => (
            <div class="stack" key={name}>
              <h3>{titled(name)}</h3>
              <Fields
                sliders
                parameters={parameters.filter((parameter) => applies(parameter) && !isShared(parameter))}
                settings={own[name] ?? {}}
                onChange={(settings) => setOwn({ ...own, [name]: settings })}
              />
            </div>
          ))}
          <h3>Both</h3>
          <Fields
            sliders
            parameters={(generators[0]?.parameters ?? []).filter((each) => applies(each) && isShared(each))}
            settings={shared}
            onChange={setShared}
          />
        </div>
        <small>Drag to turn, right-drag to move, wheel to zoom</small>
      </div>
      <div class="sides">
        {generators.map((generator) => (
          <Side
            key={generator.name}
            generator={generator}
            seed={seed ?? 0}
            settings={{ ...shared, ...own[generator.name] }}
            part={bounded ? { step } : place}
            orbit={orbit}
            look={look}
          />
        ))}
      </div>
    </main>
  );
}
