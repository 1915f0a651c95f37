import { useState } from "preact/hooks";
import { api, type Catalogue, type GameEntry } from "../api";
import { gameNamed } from "../games";
import { address } from "../routes";
import { messageOf, titled } from "../text";
import { Choice } from "../ui/Choice";
import { Fields, SeedField } from "../ui/Fields";
import { useLoaded, useTitle } from "../ui/hooks";
import { BackLink, Icon } from "../ui/Icon";
import { Problem } from "../ui/Problem";
import { type Draft, firstDraft, keep, requestOf, type SeatDraft, seatsOf, withSeats } from "./draft";
import { SeatNotes, Seats } from "./Seats";

interface LevelProps {
  names: string[];
  level: number;
  /** Undefined when no person plays, and all are open. */
  won?: number;
  onPick(level: number): void;
}

function Levels({ names, level, won, onPick }: LevelProps) {
  return (
    <fieldset class="levels" aria-label="Level">
      {names.map((name, below) => {
        const locked = won !== undefined && below > won;
        return (
          <button
            type="button"
            key={name}
            disabled={locked}
            aria-pressed={level === below + 1}
            title={locked ? `Win level ${below} to open this one` : undefined}
            onClick={() => onPick(below + 1)}
          >
            <small>{`Level ${below + 1}`}</small>
            <span>
              {locked ? <Icon name="lock" /> : below < (won ?? 0) && <Icon name="tick" />} {name}
            </span>
          </button>
        );
      })}
    </fieldset>
  );
}

interface MapProps {
  catalogue: Catalogue;
  draft: Draft;
  update(change: Partial<Draft>): void;
}

function MapChoice({ catalogue: { generators, maps }, draft, update }: MapProps) {
  return (
    <div class="row wrap">
      <label class="labelled grow">
        <span>Map</span>
        <select value={draft.map} onChange={(e) => update({ map: e.currentTarget.value, map_settings: {} })}>
          <optgroup label="Generated from the seed">
            {generators.map(({ name, summary }) => (
              <option key={name} value={name}>{`${titled(name)}: ${summary}`}</option>
            ))}
          </optgroup>
          {maps.length > 0 && (
            <optgroup label="Saved">
              {maps.map(({ name }) => (
                <option key={name} value={name}>
                  {name}
                </option>
              ))}
            </optgroup>
          )}
        </select>
      </label>
      <div class="labelled">
        <span>Seed</span>
        <SeedField seed={draft.seed} onChange={(seed) => update({ seed })} />
      </div>
    </div>
  );
}

interface Props {
  catalogue: Catalogue;
  entry: GameEntry;
  withPerson: boolean;
  map: string | null;
}

export function Setup({ catalogue, entry, withPerson, map }: Props) {
  const [draft, setDraft] = useState(() => firstDraft(entry, withPerson, map));
  const game = gameNamed(entry.name, draft.rules);
  const [start, setStart] = useState<{ busy?: boolean; error?: string }>({});
  const plan = useLoaded(() => api.layout(entry.name, draft.teams, draft.rules), [draft.teams, draft.rules]);
  useTitle(game.title);

  const layout = plan.value?.layout;
  const seats = layout ? seatsOf(draft, entry, layout) : [];
  const generator = catalogue.generators.find(({ name }) => name === draft.map);
  const ownTeam = layout?.team_of_seat[seats.findIndex(({ agent }) => agent === null)];
  const playing = ownTeam !== undefined;
  const rivals = seats.filter(({ agent }, seat) => agent !== null && layout?.team_of_seat[seat] !== ownTeam);
  const difficulties = game.difficulties?.filter((name) => entry.agents.some((agent) => agent.name === name));
  const mainRule = entry.rules.find(({ name }) => name === game.mainRule);
  const level = Number(draft.rules.level ?? 1);
  const locked = playing && !!game.levels && level > entry.levels_won + 1;

  const update = (change: Partial<Draft>) => {
    setDraft((before) => ({ ...before, ...change }));
    setStart({});
  };
  const choose = (drafts: SeatDraft[]) => layout && update(withSeats(draft, layout, seats, drafts));
  const begin = async () => {
    setStart({ busy: true });
    try {
      // The layout on screen may be older than the last edit.
      const latest = seatsOf(draft, entry, (await api.layout(entry.name, draft.teams, draft.rules)).layout);
      const { id } = await api.startMatch(requestOf(draft, latest));
      const seat = latest.findIndex(({ agent }) => agent === null);
      keep(draft);
      location.hash = address("match", id, { seat: seat < 0 ? undefined : seat });
    } catch (error) {
      setStart({ error: messageOf(error) });
    }
  };

  return (
    <main class="page">
      <form
        class="panel stack"
        noValidate
        onSubmit={(event) => {
          event.preventDefault();
          void begin();
        }}
      >
        <header class="row">
          <BackLink href={address()} label="Main menu" />
          <div>
            <h1>{game.title}</h1>
            <p>{(playing && game.play?.goal) || `${entry.summary}.`}</p>
          </div>
        </header>
        {game.levels && (
          <Levels
            names={game.levels}
            level={level}
            won={playing ? entry.levels_won : undefined}
            onPick={(picked) => update({ rules: { ...draft.rules, level: picked } })}
          />
        )}
        <div class="row wrap spread">
          {mainRule?.choices && (
            <div class="labelled" title={mainRule.help}>
              <span>{titled(mainRule.name)}</span>
              <Choice
                label={titled(mainRule.name)}
                options={mainRule.choices}
                value={String(draft.rules[mainRule.name] ?? mainRule.default)}
                onPick={(picked) => update({ rules: { ...draft.rules, [mainRule.name]: picked } })}
              />
            </div>
          )}
          {entry.team_counts.length > 1 && (
            <div class="labelled">
              <span>{layout?.teams.length === seats.length ? "Players" : "Teams"}</span>
              <Choice
                label="Teams"
                options={entry.team_counts}
                value={draft.teams}
                onPick={(teams) => update({ teams })}
              />
            </div>
          )}
          {playing && !!difficulties?.length && (
            <div class="labelled">
              <span>Difficulty</span>
              <Choice
                label="Difficulty"
                options={difficulties}
                value={difficulties.find((name) => rivals.every(({ agent }) => agent === name))}
                onPick={(agent) =>
                  choose(
                    seats.map((seat) => (rivals.includes(seat) ? { ...seat, agent, parameters: {} } : seat)),
                  )
                }
              />
            </div>
          )}
        </div>
        {layout && <Seats entry={entry} layout={layout} seats={seats} onChange={choose} />}
        <SeatNotes entry={entry} seats={seats} />
        <MapChoice catalogue={catalogue} draft={draft} update={update} />
        {generator && (
          <details>
            <summary>Map settings</summary>
            <Fields
              parameters={generator.parameters}
              settings={draft.map_settings}
              onChange={(settings) => update({ map_settings: settings })}
            />
          </details>
        )}
        <details>
          <summary>Rules</summary>
          <Fields
            parameters={entry.rules.filter(
              ({ name }) => name !== game.mainRule && (!game.levels || name !== "level"),
            )}
            settings={draft.rules}
            defaults={plan.value?.rules}
            onChange={(rules) => update({ rules })}
          />
        </details>
        <footer class="stack">
          <Problem
            message={start.error ?? plan.error ?? (locked ? `Win level ${level - 1} first.` : undefined)}
          />
          <button type="submit" class="primary large" disabled={start.busy || locked}>
            {start.busy ? "Preparing the map…" : "Start match"}
          </button>
        </footer>
      </form>
    </main>
  );
}
