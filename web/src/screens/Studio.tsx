import { useEffect, useMemo, useState } from "preact/hooks";
import { api, type Catalogue, type GeneratorEntry, type MapRequest, type Settings } from "../api";
import { address } from "../routes";
import { css } from "../scene/overlay";
import { Showcase } from "../scene/showcase";
import { counted, percent, rounded, titled } from "../text";
import { Choice } from "../ui/Choice";
import { Fields, randomSeed, SeedField } from "../ui/Fields";
import { useHosted, useLoaded, useTitle } from "../ui/hooks";
import { Icon } from "../ui/Icon";
import { Failure, Problem } from "../ui/Notice";
import { type Painting, paintingOf } from "./layers";
import { chosenFor, OpenHeightmap, type Source } from "./OpenHeightmap";
import { SaveMap } from "./SaveMap";

const NO_LAYER = "scenery";

function Legend({ painting: { help, keys, ramp } }: { painting: Painting }) {
  return (
    <div class="panel legend">
      {help && <p>{help}</p>}
      {keys?.map(({ name, colour }) => (
        <span key={name} class="key" style={{ "--team": css(colour) }}>
          {name}
        </span>
      ))}
      {ramp && (
        <div class="row">
          {ramp.low}
          <span
            class="ramp"
            style={{ background: `linear-gradient(90deg, ${ramp.stops.map(css).join()})` }}
          />
          {ramp.high}
        </div>
      )}
    </div>
  );
}

const ofStage = ({ parameters }: GeneratorEntry, stage: string) =>
  parameters.filter((parameter) => (parameter.stage ?? "surface") === stage);

export function Studio({ catalogue }: { catalogue: Catalogue }) {
  const [file, setFile] = useState<Source>();
  const sources: Source[] = file ? [...catalogue.generators, file] : catalogue.generators;
  const [generator, setGenerator] = useState(sources[0]);
  const [seed, setSeed] = useState<number | null>(randomSeed);
  const [surface, setSurface] = useState<Settings>({});
  const [objects, setObjects] = useState<Settings>({});
  const [layerName, setLayerName] = useState(NO_LAYER);
  const [wanted, setWanted] = useState({
    generator,
    seed: seed ?? 0,
    surface,
    objects: null as Settings | null,
  });
  const { host, guest, error } = useHosted(
    (element) => new Showcase(element, { heading: -90, pitch: 48, distance: 1.22 }),
  );
  useTitle("Map studio");

  const made = useLoaded(async () => {
    const settings = { ...wanted.surface, ...wanted.objects };
    const request: MapRequest = {
      generator: wanted.generator.name,
      heightmap: wanted.generator.heightmap,
      seed: wanted.seed,
      settings,
      objects: !!wanted.objects,
    };
    return { wanted, request, ...(await api.generate(request)) };
  }, [wanted]);
  const map = made.value;
  const isCurrent = map?.wanted.generator === generator;
  const chosenForFile =
    isCurrent && generator.heightmap ? chosenFor(generator, map.info.parameters) : undefined;
  const layer = map?.layers?.find(({ name }) => name === layerName);
  const painting = useMemo(() => map && layer && paintingOf(layer, map.scene), [layer]);
  useEffect(() => map && guest?.show(map.scene), [guest, map]);
  useEffect(() => guest?.paint(painting?.colours), [guest, painting]);

  const makeSurface = (source: Source, settings: Settings, placed: Settings | null = null) => {
    const drawn = seed ?? randomSeed();
    setSeed(drawn);
    setWanted({ generator: source, seed: drawn, surface: settings, objects: placed });
  };
  const changeGenerator = (source: Source) => {
    setGenerator(source);
    setSurface({});
    setObjects({});
    makeSurface(source, {}, source.heightmap ? {} : null);
  };
  const openFile = (source: Source) => {
    setFile(source);
    changeGenerator(source);
  };
  const placeObjects = () => {
    if (map) setWanted({ ...map.wanted, objects });
    setLayerName(NO_LAYER);
  };

  if (error) return <Failure title="The studio cannot be shown" message={error} />;
  return (
    <main class="studio">
      <div class="sidebar stack">
        <header class="row">
          <a class="button square" href={address()} aria-label="Main menu" title="Main menu">
            <Icon name="back" />
          </a>
          <h1 class="grow">Map studio</h1>
          <a class="button" href={address("studio", "fractals")}>
            Compare fractals
          </a>
        </header>
        <div class="row">
          <label class="labelled grow">
            <span>Generator</span>
            <select
              value={generator.name}
              onChange={(event) => changeGenerator(sources[event.currentTarget.selectedIndex])}
            >
              {sources.map(({ name, heightmap }) => (
                <option key={name} value={name}>
                  {heightmap ? name : titled(name)}
                </option>
              ))}
            </select>
          </label>
          <div class="labelled">
            <span>Seed</span>
            <SeedField seed={seed} onChange={setSeed} />
          </div>
        </div>
        <OpenHeightmap source={generator} onOpen={openFile} />
        <div class="scroll stack">
          <h3>Surface</h3>
          <Fields
            sliders
            parameters={ofStage(generator, "surface")}
            settings={surface}
            defaults={chosenForFile}
            onChange={setSurface}
          />
          <h3>Objects</h3>
          <Fields
            sliders
            parameters={ofStage(generator, "objects")}
            settings={objects}
            onChange={setObjects}
          />
        </div>
        <div class="row">
          <button type="button" class="grow" onClick={() => makeSurface(generator, surface)}>
            1. Generate surface
          </button>
          <button
            type="button"
            class={map?.request.objects ? "grow" : "grow primary"}
            disabled={!isCurrent || made.busy}
            onClick={placeObjects}
          >
            2. Place objects
          </button>
        </div>
        <Problem message={made.error} />
        {isCurrent && <SaveMap catalogue={catalogue} map={map.request} busy={made.busy} />}
      </div>
      <div class="view">
        <div ref={host} class="stage" style={{ visibility: isCurrent ? "visible" : "hidden" }} />
        <div class="over">
          {isCurrent && (
            <Choice
              label="Layer"
              options={[NO_LAYER, ...(map.layers ?? []).map(({ name }) => name)]}
              value={layer ? layerName : NO_LAYER}
              onPick={setLayerName}
            />
          )}
          {isCurrent && painting && <Legend painting={painting} />}
          <p class="panel caption" role="status">
            {made.busy || !isCurrent
              ? made.busy
                ? "Generating…"
                : "No map"
              : [
                  `${map.info.size.join(" × ")} m`,
                  `up to ${rounded(map.info.height[1])} m high`,
                  map.request.objects ? counted(map.info.objects, "object") : "no objects yet",
                  `${percent(map.info.walkable_share)} walkable`,
                ].join(" · ")}
            <small>Drag to turn, right-drag to move, wheel to zoom</small>
          </p>
        </div>
      </div>
    </main>
  );
}
