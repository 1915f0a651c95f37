import { useEffect, useMemo, useState } from "preact/hooks";
import type { Catalogue, Settings } from "../api";
import { address } from "../routes";
import { cssColour } from "../scene/overlay";
import { Showcase } from "../scene/showcase";
import { counted, messageOf, percent, rounded, titled } from "../text";
import { Choice } from "../ui/Choice";
import { Confirm } from "../ui/Dialog";
import { Fields, randomSeed, SeedField } from "../ui/Fields";
import { useHosted, useTitle } from "../ui/hooks";
import { BackLink } from "../ui/Icon";
import { Failure } from "../ui/Notice";
import { Problem } from "../ui/Problem";
import { AskFormat } from "./AskFormat";
import { type Painting, paintingOf } from "./layers";
import { OpenHeightmap } from "./OpenHeightmap";
import { SaveMap } from "./SaveMap";
import { useWork } from "./useWork";
import {
  chosenFor,
  type Form,
  make,
  offered,
  ofStage,
  type Reading,
  type Recipe,
  reopen,
  type Source,
  UnclearFormat,
  upload,
} from "./work";

const NO_LAYER = "scenery";

function Legend({ painting: { help, keys, ramp } }: { painting: Painting }) {
  return (
    <div class="panel legend">
      {help && <p>{help}</p>}
      {keys?.map(({ name, colour }) => (
        <span key={name} class="key" style={{ "--team": cssColour(colour) }}>
          {name}
        </span>
      ))}
      {ramp && (
        <div class="row">
          {ramp.low}
          <span
            class="ramp"
            style={{ background: `linear-gradient(90deg, ${ramp.stops.map(cssColour).join()})` }}
          />
          {ramp.high}
        </div>
      )}
    </div>
  );
}

const formFor = (source: Source, seed: number | null): Form => ({ source, seed, surface: {}, objects: {} });

/** Whether the form holds no edit that is yet to be applied. */
const follows = ({ seed, surface, objects }: Form, recipe: Recipe) =>
  JSON.stringify([seed, surface, objects]) ===
  JSON.stringify([recipe.seed, recipe.surface, recipe.objects ?? {}]);

export function Studio({ catalogue }: { catalogue: Catalogue }) {
  const { generators } = catalogue;
  const work = useWork(() => ({ form: formFor(generators[0], randomSeed()), unsaved: false }));
  const { form, shown: map, busy = false, change, attempt } = work;
  const { source, seed, surface, objects } = form;
  const recipe = map?.recipe;
  const hasObjects = recipe ? !!recipe.objects : !!map?.info.objects;
  const outdated = !!recipe && !busy && !follows(form, { ...recipe, objects: recipe.objects ?? objects });
  const isFile = !!source.samples || !!source.lack;
  const [maps, setMaps] = useState(catalogue.maps.map(({ name }) => name));
  /** A heightmap that was read, but makes no map with the default settings. */
  const [awkward, setAwkward] = useState<Source>();
  const [asked, setAsked] = useState<{ reading: Reading; problem?: string }>();
  const [question, setQuestion] = useState<{ answer(sure: boolean): void }>();
  const [layerName, setLayerName] = useState(NO_LAYER);
  const { host, guest, error } = useHosted(
    (element) => new Showcase(element, { heading: -90, pitch: 48, distance: 1.22 }),
  );
  useTitle("Map studio");

  const layer = map?.layers?.find(({ name }) => name === layerName);
  const painting = useMemo(() => map && layer && paintingOf(layer, map.scene), [layer]);
  useEffect(() => map && guest?.showMap(map.scene), [guest, map]);
  useEffect(() => guest?.paint(painting?.colours), [guest, painting]);

  const mayDiscard = async () =>
    !work.isUnsaved() ||
    new Promise<boolean>((answer) => setQuestion({ answer })).finally(() => setQuestion(undefined));
  useEffect(() => () => question?.answer(false), [question]);
  const edit = (changes: Partial<Form>) =>
    change((latest) => ({ form: { ...latest.form, ...changes }, unsaved: true }));
  const show = (wanted: Recipe) => {
    setAwkward(undefined);
    void attempt(async () => ({ shown: await make(wanted) }));
  };
  useEffect(() => {
    if (!map) show({ source, seed: seed ?? randomSeed(), surface, objects: null });
  }, []);

  /** Applies the whole form, so that the map never follows only half of it. */
  const apply = (withObjects: boolean) => {
    const drawn = seed ?? randomSeed();
    edit({ seed: drawn });
    show({ source, seed: drawn, surface, objects: withObjects ? objects : null });
  };
  const placeObjects = () => {
    apply(true);
    setLayerName(NO_LAYER);
  };
  const changeSource = async (next: Source) => {
    if (!(await mayDiscard())) return;
    const drawn = seed ?? randomSeed();
    change(() => ({ form: formFor(next, drawn), shown: undefined, unsaved: false }));
    show({ source: next, seed: drawn, surface: {}, objects: null });
  };
  const openHeightmap = (file: File, format: Settings = {}) =>
    work.attemptNext(async () => {
      setAwkward(undefined);
      setAsked(undefined);
      let next: Source | undefined;
      try {
        next = await upload(file, format);
        const wasLacking = !!source.lack && JSON.stringify(source.samples) === JSON.stringify(next.samples);
        const isReread = file === source.heightmap?.reading.file;
        const fresh = formFor(next, seed);
        const settings = wasLacking ? { ...form, source: next } : isReread ? { ...fresh, objects } : fresh;
        const wanted = { ...settings, seed: seed ?? randomSeed() };
        const isBare = (wasLacking || isReread) && !hasObjects;
        const shown = await make(isBare ? { ...wanted, objects: null } : wanted);
        return wasLacking || (await mayDiscard()) ? { form: wanted, shown, unsaved: true } : {};
      } catch (failure) {
        if (failure instanceof UnclearFormat) {
          setAsked({ reading: offered(failure.reading, source), problem: failure.message });
          return {};
        }
        setAwkward(next);
        // The map that was there stays, so the message must not pass it off as the refused file's.
        const cause = `${next ? `${file.name}: ` : ""}${messageOf(failure).replace(/\.$/, "")}`;
        throw new Error(`${cause}. The map is still from ${source.name}.`);
      }
    });
  const openMap = async (name: string) => {
    if (!(await mayDiscard())) return;
    setAwkward(undefined);
    void attempt(() => reopen(name, generators));
  };
  const noteSaved = (file: string) => {
    setMaps((names) => [...new Set([file, ...names])]);
    change((latest) => (recipe && follows(latest.form, recipe) ? { unsaved: false } : {}));
  };

  if (error) return <Failure title="The studio cannot be shown" message={error} />;
  return (
    <main class="studio">
      <div class="sidebar stack">
        <header class="row">
          <BackLink href={address()} label="Main menu" />
          <h1 class="grow">Map studio</h1>
          <a class="button" href={address("studio", "fractals")}>
            Compare fractals
          </a>
        </header>
        <div class="row">
          <label class="labelled grow">
            <span>Generator</span>
            <select
              value={isFile ? "" : source.name}
              onChange={(event) => changeSource(generators[event.currentTarget.selectedIndex])}
            >
              {generators.map(({ name }) => (
                <option key={name} value={name}>
                  {titled(name)}
                </option>
              ))}
              {isFile && <option value="">{source.name}</option>}
            </select>
          </label>
          <div class="labelled">
            <span>Seed</span>
            <SeedField seed={seed} onChange={(typed) => edit({ seed: typed })} />
          </div>
        </div>
        {maps.length > 0 && (
          <select
            aria-label="Open a saved map"
            value=""
            onChange={(event) => openMap(event.currentTarget.value)}
          >
            <option value="" disabled>
              Open a saved map
            </option>
            {maps.map((name) => (
              <option key={name} value={name}>
                {name}
              </option>
            ))}
          </select>
        )}
        <div class="scroll stack">
          <OpenHeightmap
            source={source}
            onOpen={openHeightmap}
            onReread={(reading) => setAsked({ reading })}
          />
          <h3>Surface</h3>
          <Fields
            sliders
            parameters={ofStage(source, "surface")}
            settings={surface}
            defaults={map && source.samples ? chosenFor(source, map.info.parameters) : undefined}
            onChange={(settings) => edit({ surface: settings })}
          />
          <div class="row">
            <h3 class="grow">Objects</h3>
            {recipe?.objects && (
              <button type="button" disabled={busy} onClick={() => apply(false)}>
                Remove the objects
              </button>
            )}
          </div>
          <Fields
            sliders
            parameters={ofStage(source, "objects")}
            settings={objects}
            onChange={(settings) => edit({ objects: settings })}
          />
        </div>
        {/* Above the buttons, which must not move from under a click that commits an edit. */}
        {outdated && !work.error && (
          <small role="status">The map does not have your latest settings yet.</small>
        )}
        <div class="row">
          <button
            type="button"
            class={outdated ? "grow primary" : "grow"}
            disabled={!!source.lack}
            onClick={() => apply(hasObjects)}
          >
            1. Generate surface
          </button>
          <button
            type="button"
            class={hasObjects || outdated ? "grow" : "grow primary"}
            disabled={!recipe || busy}
            onClick={placeObjects}
          >
            2. Place objects
          </button>
        </div>
        <Problem message={work.error} />
        {awkward && work.error && (
          <button type="button" onClick={() => changeSource(awkward)}>
            {`Adjust the settings for ${awkward.name}`}
          </button>
        )}
        {recipe && <SaveMap catalogue={catalogue} map={recipe} busy={busy} onSaved={noteSaved} />}
        {asked && (
          <AskFormat
            {...asked}
            onRead={(format) => openHeightmap(asked.reading.file, format)}
            onClose={() => setAsked(undefined)}
          />
        )}
        {question && (
          <Confirm title="Discard the unsaved map?" action="Discard it" onAnswer={question.answer}>
            The map and settings that you are working on are not saved.
          </Confirm>
        )}
      </div>
      <div class="view">
        <div ref={host} class="stage" style={{ visibility: map ? "visible" : "hidden" }} />
        <div class="over">
          {map && (
            <Choice
              label="Layer"
              options={[NO_LAYER, ...(map.layers ?? []).map(({ name }) => name)]}
              value={layer ? layerName : NO_LAYER}
              onPick={setLayerName}
            />
          )}
          {painting && <Legend painting={painting} />}
          <p class="panel caption" role="status">
            {busy || !map
              ? busy
                ? "Generating…"
                : "No map"
              : [
                  `${map.info.size.join(" × ")} m`,
                  `up to ${rounded(map.info.height[1])} m high`,
                  hasObjects ? counted(map.info.objects, "object") : "no objects yet",
                  `${percent(map.info.walkable_share)} walkable`,
                ].join(" · ")}
            <small>Drag to turn, right-drag to move, wheel to zoom</small>
          </p>
        </div>
      </div>
    </main>
  );
}
