import { useState } from "preact/hooks";
import { Section, Warning } from "../reports/parts/Page";
import { address } from "../routes";
import { Confirm } from "../ui/Dialog";
import { Problem } from "../ui/Problem";
import { api, type Board, type Upload } from "./api";
import { DropZone } from "./DropZone";
import { type Draft, draftOf, useDraft } from "./draft";
import { useAction } from "./hooks";
import { Leaderboard } from "./Leaderboard";
import { Record, Summary, useEntrant } from "./Record";
import { useDiagnosis, Verdict } from "./Verdict";
import { Workbench } from "./Workbench";

const LANGUAGES = { python: "Python", cpp: "C++", js: "JavaScript", java: "Java" };

interface Props {
  id: number;
  mostBytes: number;
  board: Board;
  screen: string;
}

export function Student({ id, mostBytes, board, screen }: Props) {
  const { value: entrant, error, refresh } = useEntrant(id);
  const { draft, saved, change } = useDraft();
  const [offered, setOffered] = useState<Draft>();
  const opening = useAction();
  const latest = entrant?.history[0];
  const diagnosis = useDiagnosis(screen === "editor" && draft ? undefined : latest);
  if (!entrant) return <Problem message={error} />;
  if (screen === "board") return <Leaderboard board={board} own={entrant.public_name} />;

  const showEditor = () => location.assign(address("editor"));
  const take = (next: Draft) => {
    change(() => next);
    showEditor();
  };
  const offer = (load: () => Promise<Draft>) =>
    opening.run(() => load().then(draft?.changed ? setOffered : take));
  const edit = (upload: Upload) => offer(async () => draftOf(await api.files(upload.id), upload.id));
  const resume = (upload: Upload) => (draft?.base === upload.id ? showEditor() : edit(upload));
  const starters = (
    <div class="card">
      <h3>Or write it here</h3>
      <p class="note">
        Begin from a starter that already plays
        {latest && (
          <>
            , or{" "}
            <a
              href={address("editor")}
              onClick={(event) => {
                event.preventDefault();
                resume(latest);
              }}
            >
              edit your last upload
            </a>
          </>
        )}
        .
      </p>
      <div class="row">
        {Object.entries(LANGUAGES).map(([language, title]) => (
          <button
            key={language}
            type="button"
            aria-label={`${title} starter`}
            onClick={() => offer(async () => draftOf(await api.starter(language)))}
          >
            {title}
          </button>
        ))}
      </div>
    </div>
  );
  const inEditor = screen === "editor" && draft;
  return (
    <>
      {!inEditor && <Summary entrant={entrant} />}
      <Problem message={error ?? opening.error} />
      {entrant.past_deadline && (
        <Warning>Your deadline has passed. An upload is still kept and tried, but it does not count.</Warning>
      )}
      {inEditor ? (
        <Workbench
          key={draft.key}
          entrant={entrant}
          draft={draft}
          saved={saved}
          edit={(make) => change((now) => now && { ...now, ...make(now) })}
          onHandedIn={refresh}
        />
      ) : (
        <Section title="Hand in">
          <div class="cards">
            <DropZone mostBytes={mostBytes} onHandedIn={refresh} />
            {starters}
          </div>
          <Verdict entrant={entrant} upload={latest} diagnosis={diagnosis}>
            {latest && diagnosis?.fault && (
              <button type="button" onClick={() => resume(latest)}>
                Go to the line
              </button>
            )}
          </Verdict>
        </Section>
      )}
      {screen === "" && <Record entrant={entrant} verb="Edit" open={edit} />}
      {offered && (
        <Confirm
          title="Replace your draft?"
          action="Replace it"
          onAnswer={(sure) => {
            setOffered(undefined);
            if (sure) take(offered);
          }}
        >
          The editor holds changes that you have not handed in.
        </Confirm>
      )}
    </>
  );
}
