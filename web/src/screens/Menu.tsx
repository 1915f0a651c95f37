import { useEffect, useState } from "preact/hooks";
import { api, type Catalogue, type GameEntry } from "../api";
import { gameNamed } from "../games";
import { address } from "../routes";
import { rendererKind } from "../scene/quality";
import { Showcase } from "../scene/showcase";
import { NO_WEBGL } from "../scene/stage";
import { dateOf } from "../text";
import { useHosted, useLoaded, useTitle } from "../ui/hooks";
import { Problem } from "../ui/Problem";

const FIRST_REPLAYS = 5;
const BACKDROP = { generator: "island", seed: 3, settings: {}, objects: true };

function Backdrop() {
  const { host, guest } = useHosted(
    (element) => new Showcase(element, { heading: 160, pitch: 19, distance: 0.8 }),
  );
  // The menu works as well without its picture.
  const { value } = useLoaded(() => api.generate(BACKDROP), []);
  useEffect(() => value && guest?.showMap(value.scene), [guest, value]);
  if (guest) guest.spin = matchMedia("(prefers-reduced-motion)").matches ? 0 : 1.5;
  return <div ref={host} class="stage" />;
}

function GameCard({ entry }: { entry: GameEntry }) {
  const { title, play, levels, menu } = gameNamed(entry.name);
  const links = menu ?? (play ? [["Play", address("play", entry.name)]] : []);
  return (
    <section class="card" aria-label={title}>
      <h2>
        {title}
        {levels && entry.levels_won > 0 && (
          <small>{`${entry.levels_won} of ${levels.length} levels won`}</small>
        )}
      </h2>
      <p>{entry.summary}.</p>
      <div class="row">
        <a class="button primary" href={address("watch", entry.name)}>
          Watch agents
        </a>
        {links.map(([label, href]) => (
          <a key={href} class="button" href={href}>
            {label}
          </a>
        ))}
      </div>
    </section>
  );
}

function Matches({ matches }: Pick<Catalogue, "matches">) {
  return (
    <section class="list" aria-label="Being played">
      <h3>Being played</h3>
      {matches.flatMap(({ id, game, names, people, absent }) =>
        (people.length > 0 ? people : [undefined]).map((seat) => (
          <a key={`${id} ${seat}`} href={address("match", id, { seat })}>
            <span>{`${gameNamed(game).title}: ${[...new Set(names)].join(", ")}`}</span>
            <small>
              {seat === undefined
                ? "Watch"
                : absent.includes(seat)
                  ? `Take seat ${seat}`
                  : `Seat ${seat} is taken`}
            </small>
          </a>
        )),
      )}
    </section>
  );
}

function Tournaments({ tournaments }: Pick<Catalogue, "tournaments">) {
  return (
    <section class="list" aria-label="Tournaments">
      <h3>Tournaments</h3>
      {tournaments.map(({ name, modified }) => (
        <a key={name} href={address("tournament", name)} title={name}>
          <span>{name}</span>
          <small>{dateOf(modified)}</small>
        </a>
      ))}
    </section>
  );
}

function Replays({ replays, folder }: Pick<Catalogue, "replays" | "folder">) {
  const [all, setAll] = useState(false);
  return (
    <section class="list" aria-label="Replays">
      <h3>Replays</h3>
      {replays.slice(0, all ? undefined : FIRST_REPLAYS).map(({ name, modified }) => (
        <a key={name} href={address("replay", name)} title={name}>
          <span>{name.replace(/\.hreplay$/, "")}</span>
          <small>{dateOf(modified)}</small>
        </a>
      ))}
      {!all && replays.length > FIRST_REPLAYS && (
        <button type="button" onClick={() => setAll(true)}>
          {`Show all ${replays.length}`}
        </button>
      )}
      <p class="help">{`${replays.length ? "" : "None yet. "}Every match is recorded in ${folder}`}</p>
    </section>
  );
}

export function Menu({ catalogue }: { catalogue: Catalogue }) {
  useTitle("");
  return (
    <main class="menu">
      <nav class="sidebar stack">
        <header>
          <h1>Holmgang</h1>
          <p>Watch game agents think, or take them on.</p>
        </header>
        {rendererKind() === "none" && <Problem message={NO_WEBGL} />}
        {catalogue.matches.length > 0 && <Matches matches={catalogue.matches} />}
        {catalogue.games.map((entry) => (
          <GameCard key={entry.name} entry={entry} />
        ))}
        <a class="card" href={address("studio")}>
          <h2>Map studio</h2>
          <p>Generate a world, look at its layers, and play on it.</p>
        </a>
        {catalogue.tournaments.length > 0 && <Tournaments {...catalogue} />}
        <Replays {...catalogue} />
      </nav>
      {catalogue.generators.some(({ name }) => name === BACKDROP.generator) && <Backdrop />}
    </main>
  );
}
