import {
  address,
  Choice,
  type ChunkLook,
  Chunks,
  Controls,
  cssColour,
  DetailKey,
  DetailSwitches,
  Dialog,
  Facts,
  Failure,
  IconButton,
  numberIn,
  Problem,
  randomSeed,
  type ScreenProps,
  useHosted,
  useRedraw,
  useTitle,
} from "holmgang";
import { useEffect, useRef, useState } from "preact/hooks";
import { pageAt } from "../career/requests";
import { DRIVING_CONTROLS } from "../tank/keys";
import { MODELS } from "../tank/model";
import { Drive, type Ride } from "./drive";
import "./training.css";

const READINGS_MS = 100;
const LOOK_KEYS: Record<string, keyof ChunkLook> = { KeyL: "levels", KeyF: "wireframe" };
const CONTROLS: [string, string][] = [
  ...DRIVING_CONTROLS,
  ["L", "Levels of detail"],
  ["F", "Wireframe"],
  ["Esc", "Menu"],
];

/** The chunks that are held, from above, around the tank. */
function ChunkMap({ drive, ride }: { drive: Drive; ride: Ride }) {
  const half = drive.reach + Chunks.SIDE;
  return (
    <svg
      class="panel chunk-map"
      viewBox={`${-half} ${-half} ${2 * half} ${2 * half}`}
      role="img"
      aria-label="Chunks"
    >
      {drive.chunks.places().map(({ x, z, colour }) => (
        <rect
          key={`${x} ${z}`}
          x={x - ride.x}
          y={z - ride.z}
          width={0.95 * Chunks.SIDE}
          height={0.95 * Chunks.SIDE}
          fill={cssColour(colour)}
        />
      ))}
      <path d="M2 0-1.4 1.3-1.4-1.3z" fill="#fff" transform={`rotate(${ride.facing}) scale(${half / 26})`} />
    </svg>
  );
}

interface ConnectedProps extends ScreenProps {
  look: ChunkLook;
  onLook(change: (look: ChunkLook) => ChunkLook): void;
}

/** One connection. Everything that makes the terrain is in the address, so a reload or a link gives the same. */
function Connected({ catalogue, query, look, onLook }: ConnectedProps) {
  const generators = catalogue.generators.filter(({ endless }) => endless).map(({ name }) => name);
  const generator = query.get("generator") ?? generators[0];
  const model = MODELS.find((name) => name === query.get("tank")) ?? "heavy";
  const seed = useRef(numberIn(query, "seed") ?? randomSeed()).current;
  const [menu, setMenu] = useState(false);
  const { host, guest, error } = useHosted((element) => {
    const given = [...query].filter(([key]) => key.startsWith("map."));
    const settings = Object.fromEntries(given.map(([key, value]) => [key.slice("map.".length), value]));
    const [x, z] = ["x", "z"].map((key) => numberIn(query, key)).map((at) => at && Math.round(at));
    const request = { options: { tank: model }, generator, seed, settings, x, z };
    return new Drive(element, request, model, ({ code, repeat }) => {
      const part = LOOK_KEYS[code];
      if (code === "Escape") setMenu(true);
      if (part && !repeat) onLook((before) => ({ ...before, [part]: !before[part] }));
      return code === "Escape" || code.startsWith("Arrow") || !!part;
    });
  });
  const redraw = useRedraw();
  useEffect(() => {
    const timer = setInterval(redraw, READINGS_MS);
    return () => clearInterval(timer);
  }, []);
  useEffect(() => guest?.chunks.show(look), [guest, look]);
  useEffect(
    () => history.replaceState(null, "", address("training", "", { ...Object.fromEntries(query), seed })),
    [],
  );
  if (error) return <Failure title="Training cannot be shown" message={error} />;
  if (guest) guest.parked = menu;

  const ride = guest?.ride;
  const here = ride && { x: Math.round(ride.x), z: Math.round(ride.z) };
  const tallies = guest?.chunks.tallies() ?? [];
  const sum = (key: "chunks" | "triangles") => tallies.reduce((total, tally) => total + tally[key], 0);
  const restart = (changes: Record<string, string | number | undefined>) => {
    // One generator's parameters mean nothing to another.
    const kept = "generator" in changes ? {} : Object.fromEntries(query);
    location.replace(address("training", "", { ...kept, generator, seed, tank: model, ...here, ...changes }));
  };
  const back = (
    <a class="button" href={pageAt()}>
      Back to the menu
    </a>
  );
  return (
    <main
      class="match training"
      data-driven={ride && Math.floor(ride.travelled)}
      data-chunks={guest?.chunks.places().length}
    >
      <div ref={host} class="stage" />
      <div class="hud">
        <div class="visor" />
        <div class="left">
          <div class="panel row title">
            <IconButton icon="menu" label="Menu" onClick={() => setMenu(true)} />
            <b class="grow">Training</b>
          </div>
          <div class="panel key-list">
            <Controls controls={CONTROLS} />
          </div>
        </div>
        <div class="middle" />
        <div class="right">
          <DetailSwitches look={look} onChange={(next) => onLook(() => next)} />
          {look.levels && guest && ride && <ChunkMap drive={guest} ride={ride} />}
          {look.levels && <DetailKey tallies={tallies} />}
        </div>
        {ride && (
          <Facts
            layout="panel gauges"
            facts={[
              ["Speed", `${Math.abs(ride.speed).toFixed(1)} m/s`],
              ["Driven", `${Math.floor(ride.travelled).toLocaleString("en")} m`],
              ["From the origin", `${(Math.hypot(ride.x, ride.z) / 1000).toFixed(2)} km`],
              ["Chunks", String(sum("chunks"))],
              ["Triangles", sum("triangles").toLocaleString("en")],
            ]}
          />
        )}
      </div>
      {guest?.failure ? (
        <Dialog key="failure" unasked title="Training has stopped" onClose={() => location.assign(pageAt())}>
          <Problem message={guest.failure} />
          {back}
        </Dialog>
      ) : (
        menu && (
          <Dialog title="Training" onClose={() => setMenu(false)}>
            <button type="button" class="primary" onClick={() => setMenu(false)}>
              Drive on
            </button>
            <Choice
              label="Terrain"
              options={generators}
              value={generator}
              onPick={(name) => name !== generator && restart({ generator: name })}
            />
            <Choice label="Tank" options={MODELS} value={model} onPick={(name) => restart({ tank: name })} />
            <div class="row">
              <button
                type="button"
                class="grow"
                onClick={() => restart({ seed: randomSeed(), x: undefined, z: undefined })}
              >
                New terrain
              </button>
              <button type="button" class="grow" onClick={() => restart({ x: (here?.x ?? 0) + 100_000 })}>
                Jump 100 km
              </button>
            </div>
            {back}
          </Dialog>
        )
      )}
    </main>
  );
}

/** Free driving on endless terrain. */
export function Training({ catalogue, query }: ScreenProps) {
  const [look, setLook] = useState<ChunkLook>({ levels: false, wireframe: false });
  useTitle("Training");
  return <Connected key={String(query)} catalogue={catalogue} query={query} look={look} onLook={setLook} />;
}
