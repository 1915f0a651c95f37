// An entrant's mark, uploads and matches, as they and the teacher see them.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { fixed, percentage } from "../reports/parts/numbers";
import { Facts, Section } from "../reports/parts/Page";
import { Table } from "../reports/parts/Table";
import { counted, rounded } from "../text";
import { Problem } from "../ui/Problem";
import { api, type Entrant, type Match, type Upload } from "./api";
import { useAction, usePolled } from "./hooks";
import { firstLine, markOf, Tag, UploadTags, Watch, When } from "./parts";

/** It is asked for each second while a trial is awaited. */
export const useEntrant = (id: number) =>
  usePolled(
    () => api.entrant(id),
    (entrant) => (entrant?.history.some(({ trial }) => trial === "waiting") ? 1 : 5),
  );

export function Summary({ entrant }: { entrant: Entrant }) {
  const { name, public_name, members, deadline, past_deadline, playing, rating, rank } = entrant;
  const facts: [string, ComponentChildren][] = [
    [past_deadline ? "The deadline was" : "Deadline", deadline ? <When time={deadline} full /> : "None"],
    ["Playing", playing ? `Upload ${playing.number}` : "Nothing yet"],
    ["Rank", rating ? `${rank}, at ${fixed(rating.elo)} Elo` : "–"],
    [
      entrant.final ? "Final mark" : "Provisional mark",
      `${markOf(entrant)} of ${rounded(entrant.most_marks)}`,
    ],
  ];
  if (public_name !== name) facts.push(["Alias", public_name]);
  if (members[0]?.name !== name) facts.push([name, members.map((member) => member.name).join(", ")]);
  return <Facts facts={facts} />;
}

function Mark({ entrant }: { entrant: Entrant }) {
  const { staff, bonus, final } = entrant;
  return (
    <Section title="Mark">
      <Table
        rows={staff}
        columns={[
          { head: "Staff bot", text: true, cell: ({ bot }) => bot },
          { head: "Matches", cell: ({ matches, wanted }) => `${matches} of ${wanted}` },
          {
            head: "Points",
            help: "A draw counts half",
            cell: ({ points, matches }) => percentage(points / matches),
          },
          { head: "Marks", cell: ({ marks, most_marks }) => `${rounded(marks)} of ${rounded(most_marks)}` },
        ]}
      />
      <p class="note">
        {bonus > 0 && `The rank adds ${rounded(bonus)}. `}
        {final
          ? "These are the matches of the final."
          : "The mark is provisional until the final, which is played on fresh maps."}
      </p>
    </Section>
  );
}

interface Props {
  entrant: Entrant;
  /** The word on the button that opens an upload's code. */
  verb: string;
  open(upload: Upload): void;
}

function History({ entrant: { history, members }, verb, open }: Props) {
  const download = useAction();
  return (
    <Section title="Uploads">
      <Problem message={download.error} />
      <ol class="list">
        {history.map((upload) => (
          <li key={upload.id}>
            <div>
              <b>{`Upload ${upload.number}`}</b> <UploadTags {...upload} />
              <p class="note">
                <When time={upload.time} /> · <bdi>{upload.name}</bdi>
                {upload.sender ? members.length > 1 && ` · ${upload.sender}` : " · imported"}
              </p>
              {upload.error && <p class="reason">{firstLine(upload.error)}</p>}
            </div>
            <button type="button" aria-label={`${verb} upload ${upload.number}`} onClick={() => open(upload)}>
              {verb}
            </button>
            <button
              type="button"
              aria-label={`Download upload ${upload.number}`}
              onClick={() => download.run(() => api.download(upload.id))}
            >
              Download
            </button>
          </li>
        ))}
      </ol>
    </Section>
  );
}

function Outcome({ points }: Match) {
  if (points === 0.5) return <Tag tone="plain">drew</Tag>;
  return points > 0.5 ? <Tag tone="good">won</Tag> : <Tag tone="bad">lost</Tag>;
}

const faultsOf = ({ faults: { crashed, timeouts, invalid_actions } }: Match) =>
  [
    crashed && "crashed",
    timeouts && counted(timeouts, "timeout"),
    invalid_actions && counted(invalid_actions, "refused order"),
  ]
    .filter(Boolean)
    .join(", ");

function Matches({ entrant }: { entrant: Entrant }) {
  const [most, setMost] = useState(10);
  const { value: matches, error } = usePolled(
    () => api.matches(entrant.id, most + 1),
    () => 10,
    [most, entrant.latest?.trial_match],
  );
  return (
    <Section title="Matches">
      <Problem message={error} />
      {matches?.length === 0 && <p class="empty">None has been played yet.</p>}
      <ol class="list">
        {matches?.slice(0, most).map((match) => (
          <li key={match.id}>
            <div>
              <Outcome {...match} /> <b>{`${rounded(match.score)} : ${rounded(match.opponent_score)}`}</b>{" "}
              against <bdi>{match.opponent}</bdi>
              <p class="note">
                <When time={match.time} />
                {` · ${match.kind} · upload ${match.upload} · match ${match.id}`}
              </p>
              {faultsOf(match) && <p class="reason">{faultsOf(match)}</p>}
            </div>
            <Watch match={match.id} label={`Watch match ${match.id}, against ${match.opponent}`} />
          </li>
        ))}
      </ol>
      {matches && matches.length > most && (
        <button type="button" onClick={() => setMost(4 * most)}>
          Show older matches
        </button>
      )}
    </Section>
  );
}

export function Record(props: Props) {
  const { entrant } = props;
  if (entrant.history.length === 0) return null;
  return (
    <>
      {entrant.playing && <Mark entrant={entrant} />}
      <History {...props} />
      <Matches entrant={entrant} />
    </>
  );
}
