// What a match gains when it comes from a game's own menu.
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { api } from "../api";
import { address } from "../routes";
import type { Connection } from "../stream/connection";
import type { EndLine } from "../stream/types";
import { messageOf } from "../text";
import { Dialog } from "../ui/Dialog";
import { Problem } from "../ui/Notice";
import { Facts } from "../viewer/panels/parts";
import { verdictOf } from "../viewer/panels/Scores";
import type { Viewer } from "../viewer/viewer";
import { Gold } from "./parts";
import type { BattleRequest } from "./types";

export const isSaveKey = ({ code, repeat }: KeyboardEvent) => code === "KeyK" && !repeat;

const SAVED_MILLISECONDS = 2500;

/** The server's latest word on saving. A failure stays until a save succeeds. */
export function SaveNews({ connection }: { connection: Connection }) {
  const news = connection.saving;
  useEffect(() => {
    if (news?.type !== "saved") return undefined;
    const timer = setTimeout(() => connection.forgetSaving(), SAVED_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [news]);
  if (!news) return null;
  return (
    <div class="save-news">
      {news.type === "saved" ? (
        <p class="panel" role="status">
          Game saved
        </p>
      ) : (
        <Problem message={news.message} />
      )}
    </div>
  );
}

interface Props {
  viewer: Viewer;
  end: EndLine;
  replay?: string;
}

/** A battle that was left goes straight back to the menu, unless there is something to tell. */
export function Aftermath({ viewer: { game, recording }, end, replay }: Props) {
  const { battle } = recording.header;
  const [problem, setProblem] = useState(end.error);
  const { result, gold, server_stopped } = end;
  const left = result.end === "unfinished";
  const toMenu = () => location.replace(address("games", game.name));
  const nothingToTell = left && !end.error && !server_stopped;
  useLayoutEffect(() => {
    if (nothingToTell) toMenu();
  }, []);
  if (nothingToTell || !battle) return null;

  if (server_stopped) {
    return (
      <Dialog title="Holmgang was stopped" onClose={() => {}}>
        <Problem message={problem} />
        {!problem && <p>Your battle is saved. Start holmgang again, and choose Continue.</p>}
      </Dialog>
    );
  }
  const fight = (request: BattleRequest) =>
    api.startBattle(game.name, battle.player, request).then(
      ({ id }) => location.replace(address("match", id, { seat: 0 })),
      (error) => setProblem(messageOf(error)),
    );
  const debrief = game.play?.debrief?.(recording, result, 0);
  return (
    <Dialog title={debrief?.title ?? verdictOf(recording, result)} onClose={toMenu}>
      {debrief && <Facts layout="debrief" facts={debrief.facts} />}
      {gold && (
        <p>
          {battle.paid > 0 && `You were paid ${battle.paid} for this battle before you resumed it. `}
          {battle.paid > 0 ? "Since then you" : "You"} gained <Gold amount={gold.earned} /> and now have{" "}
          <Gold amount={gold.total} />
        </p>
      )}
      <Problem message={problem} />
      <div class="row wrap">
        <button type="button" class="primary" onClick={toMenu}>
          Back to the menu
        </button>
        <button type="button" onClick={() => fight({ do: "new" })}>
          New game
        </button>
        {replay && (
          <a class="button" href={address("replay", replay)}>
            Watch the replay
          </a>
        )}
      </div>
    </Dialog>
  );
}
