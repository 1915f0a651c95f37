// The three ways to a match on screen: a live one, a replay on the server, and one inside this page.
import { useLayoutEffect, useState } from "preact/hooks";
import { Connection } from "../stream/connection";
import { loadEmbedded, loadReplay } from "../stream/load";
import { useLoaded, useRedraw } from "../ui/hooks";
import { Failure, Waiting } from "../ui/Notice";
import { Kept } from "../viewer/panels/Kept";
import { MatchScreen } from "../viewer/panels/MatchScreen";

export function LiveMatch({ id, seat }: { id: string; seat?: number }) {
  const redraw = useRedraw();
  const [connection] = useState(() => new Connection(id, seat, redraw));
  useLayoutEffect(() => () => connection.close(), []);
  const { recording, failure, lost } = connection;
  if (failure) {
    return (
      <Failure title="The match cannot be shown" message={failure}>
        {lost && <Kept connection={connection} />}
      </Failure>
    );
  }
  if (!recording || recording.empty) {
    return <Waiting text={lost ? "The server does not answer. Trying again…" : "Joining the match…"} />;
  }
  return (
    <MatchScreen recording={recording} connection={connection} replay={recording.end?.replay ?? undefined} />
  );
}

/** Without a name, it is the one inside this page. */
export function Replay({ name, query }: { name?: string; query: URLSearchParams }) {
  const { value, error } = useLoaded(() => (name === undefined ? loadEmbedded() : loadReplay(name)), []);
  if (error) return <Failure title="The replay cannot be opened" message={error} />;
  return value ? (
    <MatchScreen recording={value} replay={name} query={query} />
  ) : (
    <Waiting text="Loading the replay…" />
  );
}
