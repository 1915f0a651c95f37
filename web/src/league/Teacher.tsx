import { useState } from "preact/hooks";
import { fixed } from "../reports/parts/numbers";
import { Facts, Section } from "../reports/parts/Page";
import { Table } from "../reports/parts/Table";
import { address, type Route } from "../routes";
import { rounded } from "../text";
import { Problem } from "../ui/Problem";
import { api, type Board, type Entry, type Roll } from "./api";
import { EntrantPage } from "./EntrantPage";
import { usePolled } from "./hooks";
import { Leaderboard } from "./Leaderboard";
import { firstLine, markOf, Tag, When } from "./parts";

const TONES = { ok: "good", broken: "bad", missing: "busy" } as const;

/** What the teacher may need to act on. */
function remarkOn({ latest, playing }: Entry): string {
  if (!latest) return "Nothing handed in";
  if (latest.trial === "waiting") return `Upload ${latest.number} waits for its trial`;
  if (latest.late) return `Upload ${latest.number} is late`;
  if (latest.trial !== "broken") return "";
  return `${playing ? `Upload ${latest.number} is broken: ` : ""}${firstLine(latest.error)}`;
}

const Name = ({ id, name }: Entry) => <a href={address("entrant", id)}>{name}</a>;

function Class({ roll, board }: { roll: Roll; board: Board }) {
  const [status, setStatus] = useState("all");
  const [search, setSearch] = useState("");
  const having = (wanted: string) => roll.entries.filter((entry) => ["all", entry.status].includes(wanted));
  const rows = having(status).filter(({ name, public_name, members }) =>
    [name, public_name, ...members.map((member) => member.name)].some((text) =>
      text.toLowerCase().includes(search.trim().toLowerCase()),
    ),
  );
  return (
    <Section title="Class">
      <div class="row">
        {["all", ...Object.keys(TONES)].map((wanted) => (
          <button
            key={wanted}
            type="button"
            aria-pressed={wanted === status}
            onClick={() => setStatus(wanted)}
          >
            {wanted} <small>{having(wanted).length}</small>
          </button>
        ))}
        <input
          type="search"
          aria-label="Find a name"
          placeholder="Find a name"
          value={search}
          onInput={(e) => setSearch(e.currentTarget.value)}
        />
      </div>
      <Table
        rows={rows}
        columns={[
          {
            head: "Name",
            text: true,
            cell: (entry) => (
              <>
                <Name {...entry} /> {board.aliases && <small>{entry.public_name}</small>}
              </>
            ),
          },
          {
            head: "Status",
            text: true,
            cell: (entry) => (
              <>
                <Tag tone={TONES[entry.status]}>{entry.status}</Tag> {remarkOn(entry)}{" "}
                {entry.deadline && entry.deadline !== board.deadline && (
                  <small>
                    Extended to <When time={entry.deadline} />
                  </small>
                )}
              </>
            ),
          },
          { head: "Last upload", cell: ({ latest }) => latest && <When time={latest.time} /> },
          { head: "Elo", cell: ({ rating }) => fixed(rating?.elo) },
          {
            head: "Mark",
            cell: (entry) => (entry.final ? <b>{markOf(entry)}</b> : <i>{markOf(entry)}</i>),
          },
        ]}
      />
      <p
        class="note"
        role="status"
      >{`${rows.length} of ${roll.entries.length} shown. Marks are out of ${rounded(roll.most_marks)}, and those in italics are provisional.`}</p>
    </Section>
  );
}

function Queue({ queue, entries }: Roll) {
  return (
    <Section title="Queue">
      {queue.length === 0 ? (
        <p class="empty">No upload waits for a trial.</p>
      ) : (
        <Table
          rows={queue}
          columns={[
            {
              head: "Name",
              text: true,
              cell: ({ entrant }) => entries.filter(({ id }) => id === entrant).map(Name),
            },
            { head: "Upload", cell: ({ number }) => number },
            { head: "Handed in", cell: ({ time }) => <When time={time} /> },
            { head: "Trial", cell: ({ on_trial }) => (on_trial ? "under way" : "waiting") },
          ]}
        />
      )}
    </Section>
  );
}

function Overview({ board, screen }: { board: Board; screen: string }) {
  const { value: roll, error } = usePolled(api.roll, () => 3);
  if (!roll) return <Problem message={error} />;
  if (screen === "board") {
    const names = new Map(roll.entries.map(({ name, public_name }) => [public_name, name]));
    return <Leaderboard board={board} realNames={board.aliases ? names : undefined} />;
  }
  return (
    <>
      <Facts
        facts={[
          ["Deadline", board.deadline ? <When time={board.deadline} full /> : "None"],
          ["Trials waiting", roll.queue.length],
          ["Matches played", board.matches_played.toLocaleString("en")],
          ["Still to play", board.matches_missing.toLocaleString("en")],
        ]}
      />
      <Problem message={[error, ...roll.troubles].filter(Boolean).join("\n")} />
      <Class roll={roll} board={board} />
      <Queue {...roll} />
    </>
  );
}

export function Teacher({ board, route: { screen, name, query } }: { board: Board; route: Route }) {
  if (screen !== "entrant") return <Overview board={board} screen={screen} />;
  return <EntrantPage key={name} id={Number(name)} upload={Number(query.get("upload"))} />;
}
