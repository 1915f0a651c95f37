import { useState } from "preact/hooks";
import { api, inLeague } from "../../api";
import { saveAs } from "../../request";
import { address } from "../../routes";
import { QUALITY_CHOICES } from "../../scene/quality";
import { messageOf, titled } from "../../text";
import { Dialog } from "../../ui/Dialog";
import { MainMenu } from "../../ui/Notice";
import { Problem } from "../../ui/Problem";
import type { Viewer } from "../viewer";
import { ForkDialog } from "./Fork";
import { Kept } from "./Kept";
import { People } from "./People";
import { Facts } from "./parts";
import { FinalScores, ScoresSoFar, verdictOf } from "./Scores";
import { Out, Ready, Skip } from "./SeatDialogs";
import type { DialogName } from "./useDialogs";

interface Props {
  viewer: Viewer;
  replay?: string;
  open(name?: DialogName): void;
  /** Closes the dialog and lets the match go on. */
  resume(): void;
}

function Export({ replay }: { replay: string }) {
  const [error, setError] = useState<string>();
  const [logs, setLogs] = useState(false);
  const save = async () => {
    try {
      await saveAs(replay.replace(/(\.hreplay)?$/, ".html"), await api.replayPage(replay, logs));
    } catch (failure) {
      setError(messageOf(failure));
    }
  };
  return (
    <>
      <button type="button" title="One file that plays in any browser, with no server" onClick={save}>
        Save as a web page
      </button>
      <label class="row" title="What they printed, their refused orders and their tracebacks">
        <input type="checkbox" checked={logs} onChange={(e) => setLogs(e.currentTarget.checked)} />
        Include the agents' logs
      </label>
      <Problem message={error} />
    </>
  );
}

/** Nothing, unless this is the replay of a match that was ended early. */
function ContinueMatch({ viewer: { recording, connection }, replay, open }: Props) {
  if (!replay || inLeague || connection || recording.end?.result.end !== "unfinished") return null;
  return (
    <button type="button" onClick={() => open("continue")}>
      Continue this match
    </button>
  );
}

function Pause(props: Props) {
  const { viewer, replay, open, resume } = props;
  const { playhead, stage, recording, extension, person, connection } = viewer;
  // Who has retired neither holds up nor ends the match of one who plays.
  const bystander = playhead.ongoing && person?.retired && !connection?.status.person?.may_skip;
  const OwnButtons = playhead.ongoing && extension?.PauseButtons;
  return (
    <Dialog title={bystander ? "The match goes on" : "Paused"} onClose={resume}>
      {!person?.retired && <People viewer={viewer} />}
      <button type="button" class="primary large" onClick={resume}>
        Continue
      </button>
      {playhead.ongoing && person?.mayRetire && (
        <button type="button" title="For the rest of this match" onClick={() => person.retire()}>
          Stop playing, and watch
        </button>
      )}
      {playhead.ongoing && <Skip viewer={viewer} resume={resume} />}
      <button type="button" onClick={() => open("scores")}>
        Scores
      </button>
      {OwnButtons && <OwnButtons match={viewer} />}
      {playhead.ongoing && !OwnButtons && !bystander && (
        <button type="button" onClick={() => viewer.end()}>
          {recording.header.people.length > 1 ? "End match for everyone" : "End match"}
        </button>
      )}
      {recording.end && (
        <button type="button" onClick={() => open("final")}>
          Final scores
        </button>
      )}
      <ContinueMatch {...props} />
      {replay && !inLeague && !person && (
        <button type="button" onClick={() => open("fork")}>
          Play from here
        </button>
      )}
      {replay && !inLeague && <Export replay={replay} />}
      {!OwnButtons && <MainMenu />}
      <label class="row">
        <span class="grow">Graphics</span>
        <select
          value={stage.quality.choice}
          onChange={(e) =>
            viewer.change(() => Object.assign(stage.quality, { choice: e.currentTarget.value }))
          }
        >
          {QUALITY_CHOICES.map((choice) => (
            <option key={choice} value={choice}>
              {titled(choice)}
            </option>
          ))}
        </select>
      </label>
      <p class="help">{`Now ${stage.quality.level.name}, in ${stage.drawCalls} draw calls`}</p>
      {extension && <extension.Status match={viewer} />}
    </Dialog>
  );
}

function Final(props: Props) {
  const { viewer, replay, open } = props;
  const { recording, connection, game, person } = viewer;
  const { end, header } = recording;
  if (!end) return null;
  const won = header.seat !== null && header.layout.team_of_seat[header.seat] === end.result.winner;
  const level = Number((header.rules as { level?: number }).level);
  const nextLevel = won ? game.levels?.[level] : undefined;
  if (end.server_stopped && connection) {
    return (
      <Dialog title="Holmgang was stopped" onClose={() => open()}>
        {end.error ? <Problem message={end.error} /> : <Kept connection={connection} />}
        <FinalScores recording={recording} result={end.result} />
      </Dialog>
    );
  }
  const { newFaults } = recording.journal;
  const fault = newFaults.find(({ kind }) => kind === "crash") ?? newFaults.at(0);
  const debrief = header.seat === null ? undefined : game.play?.debrief?.(recording, end.result, header.seat);
  const scores = <FinalScores recording={recording} result={end.result} />;
  return (
    <Dialog title={debrief?.title ?? verdictOf(recording, end.result)} onClose={() => open()}>
      {debrief ? (
        <>
          <Facts layout="debrief" facts={debrief.facts} />
          <details>
            <summary>All scores</summary>
            {scores}
          </details>
        </>
      ) : (
        scores
      )}
      <Problem message={end.error} />
      <div class="row wrap">
        {connection && (
          <a class="button primary" href={address(header.seat === null ? "watch" : "play", header.game)}>
            {nextLevel ? `Next level: ${nextLevel}` : "New match"}
          </a>
        )}
        {fault && !person && (
          <button
            type="button"
            onClick={() => {
              open();
              viewer.showEntry(fault);
            }}
          >
            {fault.kind === "crash" ? "Go to the crash" : "Go to the first fault"}
          </button>
        )}
        <ContinueMatch {...props} />
        {connection && replay && (
          <a class="button" href={address("replay", replay)}>
            Watch the replay
          </a>
        )}
        {replay && !inLeague && <Export replay={replay} />}
        <MainMenu />
        <button type="button" class={connection ? undefined : "primary"} onClick={() => open()}>
          Close
        </button>
      </div>
    </Dialog>
  );
}

export function Dialogs({ name, ...props }: Props & { name: DialogName }) {
  if (name === "ready") return <Ready {...props} />;
  if (name === "pause") return <Pause {...props} />;
  if (name === "out") return <Out {...props} />;
  if ((name === "fork" || name === "continue") && props.replay)
    return (
      <ForkDialog
        viewer={props.viewer}
        replay={props.replay}
        fromEnd={name === "continue"}
        onClose={props.resume}
      />
    );
  const { extension, recording } = props.viewer;
  if (name === "final" && extension && recording.end)
    return <extension.Ending match={props.viewer} end={recording.end} />;
  if (name === "final") return <Final {...props} />;
  return (
    <Dialog title="Scores" onClose={() => props.open("pause")}>
      <ScoresSoFar viewer={props.viewer} />
      <button type="button" class="primary" onClick={() => props.open("pause")}>
        Back
      </button>
    </Dialog>
  );
}
