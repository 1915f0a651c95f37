import type { ComponentChildren } from "preact";
import { useLoaded } from "../ui/hooks";
import { api, type Diagnosis, type Entrant, type Upload } from "./api";
import { TONES, Watch } from "./parts";

/** Undefined until it has come, and for an upload that has no error. */
export function useDiagnosis(upload?: Upload): Diagnosis | undefined {
  const id = upload?.error ? upload.id : undefined;
  const { value } = useLoaded(
    async () => ({ id, diagnosis: id ? await api.diagnosis(id) : undefined }),
    [id],
  );
  return value?.id === id ? value?.diagnosis : undefined;
}

function summaryOf({ playing, held_up }: Entrant, upload: Upload): [string, string] {
  const instead = playing ? `Upload ${playing.number} is the one that plays.` : "No upload is playing yet.";
  if (upload.trial === "waiting")
    return [
      "is saved",
      held_up ? "Its trial has to wait, because the server has a trouble." : "Its trial match is on its way…",
    ];
  if (upload.trial === "skipped") return ["needed no trial", instead];
  if (upload.trial === "broken") return ["is broken", instead];
  if (upload.late) return ["works, but came after the deadline", instead];
  return [
    upload.error ? "works, with some faults" : "works",
    upload.playing ? "It is playing in the league." : instead,
  ];
}

interface Props {
  entrant: Entrant;
  upload?: Upload;
  diagnosis?: Diagnosis;
  /** More buttons. */
  children?: ComponentChildren;
}

/** How a trial went. Its live region is there before the first upload, so that the first verdict is read out too. */
export function Verdict({ entrant, upload, diagnosis, children }: Props) {
  const [headline, sequel] = upload ? summaryOf(entrant, upload) : [];
  const fault = diagnosis?.fault;
  return (
    <div class={upload && `verdict ${TONES[upload.trial]}`}>
      <div role="status">
        {upload && (
          <p>
            <b>{`Upload ${upload.number} ${headline}.`}</b> {sequel}
          </p>
        )}
        {upload?.error && <pre>{upload.error}</pre>}
        {fault && (
          <p class="source">
            <small>{`${fault.file}, line ${fault.line}`}</small>
            <code>{fault.source.trim()}</code>
          </p>
        )}
      </div>
      {diagnosis?.log && (
        <details>
          <summary>The whole output</summary>
          <pre>{diagnosis.log}</pre>
        </details>
      )}
      <div class="row">
        {children}
        {upload?.trial_match && <Watch match={upload.trial_match}>Watch the trial</Watch>}
      </div>
    </div>
  );
}
