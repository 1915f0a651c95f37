// What a match gains when it comes from the game's own menu.
import {
  address,
  Dialog,
  type EndLine,
  Facts,
  type LiveMatch,
  type MatchExtension,
  messageOf,
  Problem,
  useRedraw,
} from "holmgang";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { debrief } from "../Dashboard";
import type { BattleHeader, Tanks } from "../shapes";
import { Gold } from "./parts";
import { pageAt, startBattle } from "./requests";

type BattleEnd = { gold?: { earned: number; total: number } };
type Saving = { type: "saved" } | { type: "unsaved"; message: string };
type Props = { match: LiveMatch<Tanks> };

const SAVED_MILLISECONDS = 2500;
const expired = new WeakSet<Saving>();

/** The server's latest word on saving. A failure stays until a save succeeds. */
function SaveNews({ match }: Props) {
  const news = match.message as Saving | undefined;
  const redraw = useRedraw();
  useEffect(() => {
    if (news?.type !== "saved") return undefined;
    const timer = setTimeout(() => {
      expired.add(news);
      redraw();
    }, SAVED_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [news]);
  if (!news || expired.has(news)) return null;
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

function PauseButtons({ match }: Props) {
  return (
    <>
      <button type="button" onClick={() => match.send({ type: "save" })}>
        Save the game
      </button>
      <button type="button" onClick={() => match.end()}>
        Save and leave
      </button>
    </>
  );
}

/** A battle that was left goes straight back to the menu, unless there is something to tell. */
function Ending({ match: { recording }, end }: Props & { end: EndLine & BattleEnd }) {
  const { battle } = recording.header as BattleHeader;
  const [problem, setProblem] = useState(end.error);
  const { result, gold, server_stopped, replay } = end;
  const toMenu = () => location.replace(pageAt());
  const nothingToTell = result.end === "unfinished" && !end.error && !server_stopped;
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
  const fightAgain = () =>
    startBattle(battle.player, { do: "new" }).then(
      (battle) => location.replace(battle),
      (error) => setProblem(messageOf(error)),
    );
  const { title, facts } = debrief(recording, result, 0);
  return (
    <Dialog title={title} onClose={toMenu}>
      <Facts layout="debrief" facts={facts} />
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
        <button type="button" onClick={fightAgain}>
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

const BATTLE: MatchExtension<Tanks> = {
  controls: [["K", "Save the game"]],
  onKey: ({ code, repeat }, match) => code === "KeyK" && !repeat && match.send({ type: "save" }),
  kept: "If holmgang has stopped, you keep your gold, and lose at most 10 s of the battle. Start it again, and choose Continue.",
  Status: SaveNews,
  PauseButtons,
  Ending,
};

export const battleOf = ({ battle }: BattleHeader) => (battle ? BATTLE : undefined);
