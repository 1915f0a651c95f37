import { render } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Facts } from "../reports/parts/Page";
import { address, currentRoute, type Route } from "../routes";
import { titled } from "../text";
import { Confirm } from "../ui/Dialog";
import { useLoaded, useTitle } from "../ui/hooks";
import { Problem } from "../ui/Problem";
import { api, type Board, type Holder } from "./api";
import { hasChanges } from "./draft";
import { usePolled } from "./hooks";
import { Leaderboard } from "./Leaderboard";
import { When } from "./parts";
import { Reference } from "./Reference";
import { Student } from "./Student";
import { kept, signIn, signOut } from "./session";
import { Teacher } from "./Teacher";

const STUDENT_TABS = { "": "My agent", editor: "Editor", board: "Leaderboard", reference: "Reference" };
const TEACHER_TABS = { "": "Class", board: "Leaderboard" };

function SignOut({ onLeave }: { onLeave(): void }) {
  const [asking, setAsking] = useState(false);
  const leave = (sure: boolean) => {
    setAsking(false);
    if (!sure) return;
    signOut();
    onLeave();
  };
  return (
    <>
      <button type="button" onClick={() => (hasChanges() ? setAsking(true) : leave(true))}>
        Sign out
      </button>
      {asking && (
        <Confirm title="Lose your draft?" action="Sign out" onAnswer={leave}>
          The editor holds changes that you have not handed in.
        </Confirm>
      )}
    </>
  );
}

function Visitor({ board }: { board: Board }) {
  return (
    <>
      {board.deadline && <Facts facts={[["Deadline", <When time={board.deadline} full />]]} />}
      <Leaderboard board={board} />
      <p class="note">To hand in an agent, open the private link that your teacher sent you.</p>
    </>
  );
}

function Screen({ board, holder, route }: { board: Board; holder: Holder | null; route: Route }) {
  if (!holder) return <Visitor board={board} />;
  if (route.screen === "reference") return <Reference />;
  if (holder.entrant === null) return <Teacher board={board} route={route} />;
  return (
    <Student id={holder.entrant} mostBytes={holder.most_upload_bytes} board={board} screen={route.screen} />
  );
}

function Site({ route, onLeave }: { route: Route; onLeave(): void }) {
  const { value: board, error } = usePolled(api.board, () => 10, [route.screen]);
  const signedIn = kept("token") !== null;
  const {
    value: holder = null,
    error: refusal,
    busy,
  } = useLoaded(async () => (signedIn ? api.holder() : null), []);
  const main = useRef<HTMLElement>(null);
  useTitle(board?.title ?? "");
  // A button that led to another screen is gone, and the keyboard would have to start from the top.
  useEffect(() => {
    if (holder && document.activeElement === document.body) main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [route]);
  const tabs = holder?.entrant ? STUDENT_TABS : TEACHER_TABS;
  return (
    <>
      <header>
        <div class="row">
          <div>
            <p class="kicker">{`Holmgang league${board ? ` · ${titled(board.game)}` : ""}`}</p>
            <h1>{board?.title}</h1>
          </div>
          {holder && <bdi>{holder.name}</bdi>}
          {signedIn && <SignOut onLeave={onLeave} />}
        </div>
        {holder && (
          <nav aria-label="Screens">
            {Object.entries(tabs).map(([screen, title]) => (
              <a key={screen} href={address(screen)} aria-current={screen === route.screen && "page"}>
                {title}
              </a>
            ))}
          </nav>
        )}
      </header>
      <main ref={main} tabIndex={-1}>
        <Problem message={refusal ?? (board && holder ? undefined : error)} />
        {board && !busy && <Screen board={board} holder={holder} route={route} />}
      </main>
    </>
  );
}

function App() {
  const [route, setRoute] = useState(currentRoute);
  const follow = () => {
    signIn();
    setRoute(currentRoute());
  };
  useEffect(() => {
    addEventListener("hashchange", follow);
    // The Back button can revive this page as it was before somebody signed out.
    addEventListener("pageshow", follow);
  }, []);
  return <Site key={kept("token")} route={route} onLeave={follow} />;
}

signIn();
render(<App />, document.getElementById("app") as HTMLElement);
