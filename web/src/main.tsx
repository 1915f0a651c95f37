import * as preact from "preact";
import * as hooks from "preact/hooks";
import * as jsx from "preact/jsx-runtime";
import * as three from "three";
import { api } from "./api";
import { Comparison } from "./endless/Comparison";
import { views } from "./games";
import { currentRoute, numberIn, type Route } from "./routes";
import { Menu } from "./screens/Menu";
import { Setup } from "./screens/Setup";
import { LiveMatch, Replay } from "./screens/Sources";
import { Tournament } from "./screens/Tournament";
import * as sdk from "./sdk";
import { isExported } from "./stream/load";
import { Studio } from "./studio/Studio";
import { messageOf } from "./text";
import { useLoaded } from "./ui/hooks";
import { Failure, Waiting } from "./ui/Notice";

/** The screens that need the catalogue. Each asks for it anew, since matches and saved maps change it. */
function Lobby({ route: { screen, name, query } }: { route: Route }) {
  const { value: catalogue, error } = useLoaded(api.catalogue, []);
  if (error) return <Failure title="Holmgang cannot be reached" message={error} />;
  if (!catalogue) return <Waiting text="Loading…" />;
  if (screen === "") return <Menu catalogue={catalogue} />;
  if (screen === "studio" && name === "fractals") return <Comparison catalogue={catalogue} />;
  if (screen === "studio") return <Studio catalogue={catalogue} />;
  const entry = catalogue.games.find((game) => game.name === name);
  if (entry && ["watch", "play"].includes(screen))
    return (
      <Setup catalogue={catalogue} entry={entry} withPerson={screen === "play"} map={query.get("map")} />
    );
  const ofGames = new Map([...views.values()].flatMap(({ screens = {} }) => Object.entries(screens)));
  const Screen = ofGames.get(name ? `${screen}/${name}` : screen);
  if (Screen) return <Screen catalogue={catalogue} query={query} />;
  return <Failure title="There is no such page" message={`Nothing is at ${location.hash}.`} />;
}

function App() {
  const [route, setRoute] = hooks.useState(currentRoute);
  const [crash, recover] = hooks.useErrorBoundary((error) => console.error(error));
  hooks.useLayoutEffect(() => {
    addEventListener("hashchange", () => {
      setRoute(currentRoute());
      recover();
    });
  }, []);

  const { screen, name, query } = route;
  const key = `${screen}/${name}`;
  if (crash) return <Failure title="Something went wrong" message={messageOf(crash)} />;
  if (isExported) return <Replay query={query} />;
  if (screen === "replay") return <Replay key={key} name={name} query={query} />;
  if (screen === "tournament") return <Tournament key={key} name={name} query={query} />;
  if (screen === "match")
    return <LiveMatch key={`${key}?${query}`} id={name} seat={numberIn(query, "seat")} />;
  return <Lobby key={key} route={route} />;
}

// The scripts of games' views come after this one. build.mjs makes them use this global.
const modules = { holmgang: sdk, three, preact, "preact/hooks": hooks, "preact/jsx-runtime": jsx };
Object.assign(globalThis, { holmgang: { modules, views } });
addEventListener("DOMContentLoaded", () =>
  preact.render(<App />, document.getElementById("app") as HTMLElement),
);
