// Everything that lies over the stage during a match.
import { useState } from "preact/hooks";
import type { Moment } from "../../games/game";
import { isExported } from "../../stream/load";
import { clock, rounded } from "../../text";
import { Choice } from "../../ui/Choice";
import { IconButton } from "../../ui/Icon";
import { Problem } from "../../ui/Problem";
import { CAMERAS, type CameraMode } from "../cameras";
import { playingControls, WATCHING } from "../keys";
import { teamScores } from "../moment";
import type { Viewer } from "../viewer";
import { Crashes } from "./Crashes";
import { Feed } from "./Feed";
import { Origin } from "./Fork";
import { Kept } from "./Kept";
import { Overlays } from "./Overlays";
import { Awaited } from "./People";
import { Controls, Facts, teamStyle } from "./parts";
import { FollowedPlayer, Roster } from "./Roster";
import { Timeline } from "./Timeline";

/** In the first person the list of keys hides part of the field, so it leaves by itself. */
const HELP_SECONDS = 20;

function Scoreboard({ viewer: { game, recording }, moment }: { viewer: Viewer; moment: Moment }) {
  const { layout, seat } = recording.header;
  const scores = moment.hiding ? undefined : teamScores(game, recording, moment.time);
  const team = seat === null ? undefined : layout.team_of_seat[seat];
  return (
    <section class="panel scoreboard" aria-label="Score">
      {layout.teams.map((name, index) =>
        scores ? (
          <span key={name} style={teamStyle(name, index)}>
            <small>{index === team ? "you" : name}</small> {rounded(scores[index])}
          </span>
        ) : (
          index === team && (
            <span key={name} style={teamStyle(name, index)}>
              <small>{`team ${name}`}</small>
            </span>
          )
        ),
      )}
      <time>{clock(moment.seconds)}</time>
    </section>
  );
}

/** With several people, it tells their windows apart. */
export function titleOf({ game, recording: { header } }: Viewer): string {
  return header.seat !== null && header.people.length > 1
    ? `Seat ${header.seat} · ${game.title}`
    : game.title;
}

/** Why the match or its picture stands still, when that is nobody's doing. */
export function StallNotice({ viewer: { connection, stage } }: { viewer: Viewer }) {
  if (connection?.lost) {
    return (
      <div class="problem stack stall" role="alert">
        <b>The connection to the server was lost. Reconnecting…</b>
        <Kept connection={connection} />
      </div>
    );
  }
  return (
    <Problem
      message={
        stage.interrupted
          ? "The browser took the 3D view away. Reload the page if it does not come back."
          : undefined
      }
    />
  );
}

/** A control that kept the focus after a click would take Space and Tab from the match. */
function releaseFocus(event: Event): void {
  const byKeyboard = event instanceof MouseEvent && event.detail === 0;
  const opensList = event.type === "click" && event.target instanceof HTMLSelectElement;
  if (!byKeyboard && !opensList)
    setTimeout(() => document.querySelector<HTMLElement>(".hud :focus:not(form *)")?.blur());
}

interface Props {
  viewer: Viewer;
  replay?: string;
  typing: boolean;
  onMenu(): void;
  onFork(): void;
}

export function Hud({ viewer, replay, typing, onMenu, onFork }: Props) {
  const { game, person, cameras, moment, minimap } = viewer;
  const [asked, setHelping] = useState<boolean>();
  const [opened] = useState(moment.seconds);
  const helping =
    asked ??
    (viewer.firstPerson
      ? moment.seconds < opened + HELP_SECONDS
      : (isExported && !viewer.debugging) || !!person);
  const controls = person ? playingControls(viewer) : WATCHING;
  const Dashboard = person || cameras.mode === "eyes" ? game.play?.Dashboard : undefined;
  const advice =
    viewer.playhead.ongoing && (typing ? "The match waits while you are in this form." : person?.advice);
  return (
    <div class="hud" onClickCapture={releaseFocus} onChangeCapture={releaseFocus}>
      <div class="left">
        <div class="panel row title">
          <IconButton icon="menu" label="Menu" onClick={onMenu} />
          <b class="grow">{titleOf(viewer)}</b>
          <IconButton icon="keys" label="Controls" pressed={helping} onClick={() => setHelping(!helping)} />
        </div>
        {!person && <Roster viewer={viewer} moment={moment} />}
        {!person && <FollowedPlayer viewer={viewer} moment={moment} />}
        <Overlays viewer={viewer} />
        {viewer.playhead.ongoing && person?.pilot?.panel?.()}
        {person && helping && (
          <div class="panel key-list">
            <Controls controls={controls} />
          </div>
        )}
      </div>
      <div class="middle">
        {Dashboard ? <Dashboard moment={moment} /> : <Scoreboard viewer={viewer} moment={moment} />}
        {!person && <Origin recording={viewer.recording} />}
        <StallNotice viewer={viewer} />
        <Awaited viewer={viewer} />
        <Crashes viewer={viewer} />
        {!person && helping && (
          <div class="panel key-list columns">
            <Controls controls={controls} />
          </div>
        )}
        {advice && (
          <p class="panel advice" role="status">
            {advice}
          </p>
        )}
      </div>
      <div class="right">
        <div class="panel minimap" ref={(host) => void (host?.firstChild ?? host?.append(minimap.canvas))} />
        {!person && (
          <Choice
            label="Camera"
            options={Object.keys(CAMERAS) as CameraMode[]}
            value={cameras.mode}
            nameOf={(mode) => CAMERAS[mode]}
            onPick={(mode) => viewer.change(() => Object.assign(cameras, { mode }))}
          />
        )}
        {game.Legend && <game.Legend moment={moment} />}
        <Feed viewer={viewer} moment={moment} />
      </div>
      {person && !Dashboard && <Facts layout="panel gauges" facts={person.pilot?.gauges?.() ?? []} />}
      {!person && <Timeline viewer={viewer} replay={replay} onFork={onFork} />}
    </div>
  );
}
