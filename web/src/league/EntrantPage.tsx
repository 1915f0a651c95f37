// What the teacher sees of one entrant.
import { useState } from "preact/hooks";
import { Section } from "../reports/parts/Page";
import { address } from "../routes";
import { Confirm } from "../ui/Dialog";
import { useLoaded } from "../ui/hooks";
import { Problem } from "../ui/Problem";
import { api, type Entrant, type Upload } from "./api";
import { Code } from "./Code";
import { draftOf } from "./draft";
import { useAction } from "./hooks";
import { Record, Summary, useEntrant } from "./Record";
import { useDiagnosis, Verdict } from "./Verdict";

function Link({ id, name }: Entrant["members"][number]) {
  const [asking, setAsking] = useState(false);
  const [link, setLink] = useState<string>();
  const { error, run } = useAction();
  const reissue = (sure: boolean) => {
    setAsking(false);
    if (sure) run(async () => setLink((await api.reissueLink(id)).link));
  };
  return (
    <li>
      <div>
        <b>{name}</b>
        <div role="status">
          {link && (
            <label>
              <small>Send them this link. The old one no longer works.</small>
              <input type="text" readOnly value={link} onFocus={(e) => e.currentTarget.select()} />
            </label>
          )}
        </div>
        <Problem message={error} />
      </div>
      <button type="button" aria-label={`New link for ${name}`} onClick={() => setAsking(true)}>
        New link
      </button>
      {asking && (
        <Confirm title={`Replace the link of ${name}?`} action="Replace it" onAnswer={reissue}>
          Their present link stops working at once. Their uploads stay.
        </Confirm>
      )}
    </li>
  );
}

function UploadedCode({ entrant, upload }: { entrant: Entrant; upload: Upload }) {
  const { value, error } = useLoaded(async () => draftOf(await api.files(upload.id)), []);
  const [open, setOpen] = useState<string>();
  const diagnosis = useDiagnosis(upload);
  return (
    <section aria-label="Code" class="workbench">
      {!value && (
        <div>
          <Problem message={error} />
        </div>
      )}
      {value && (
        <Code files={value.files} open={open ?? value.open} onOpen={setOpen} fault={diagnosis?.fault} />
      )}
      <Verdict entrant={entrant} upload={upload} diagnosis={diagnosis} />
    </section>
  );
}

/** With the id of one of the entrant's uploads, it shows that one's code. */
export function EntrantPage({ id, upload: wanted }: { id: number; upload: number }) {
  const { value: entrant, error } = useEntrant(id);
  const upload = entrant?.history.find((one) => one.id === wanted);
  const diagnosis = useDiagnosis(upload ? undefined : entrant?.history[0]);
  if (!entrant) return <Problem message={error} />;
  return (
    <>
      <h2>{upload ? <a href={address("entrant", id)}>{entrant.name}</a> : entrant.name}</h2>
      <Problem message={error} />
      {upload ? (
        <UploadedCode key={upload.id} entrant={entrant} upload={upload} />
      ) : (
        <>
          <Summary entrant={entrant} />
          <Verdict entrant={entrant} upload={entrant.history[0]} diagnosis={diagnosis} />
          <Record
            entrant={entrant}
            verb="Read"
            open={(one) => location.assign(address("entrant", id, { upload: one.id }))}
          />
          <Section title="Private links">
            <ul class="list">
              {entrant.members.map((member) => (
                <Link key={member.id} {...member} />
              ))}
            </ul>
          </Section>
        </>
      )}
    </>
  );
}
