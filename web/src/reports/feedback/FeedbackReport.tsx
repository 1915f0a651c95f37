import type { ComponentChildren } from "preact";
import { FindingItem, Watch } from "../card/parts";
import { Rates } from "../card/Rates";
import { significant } from "../parts/numbers";
import { Page, Section, Warning } from "../parts/Page";
import { Table } from "../parts/Table";
import { Marks, marks } from "./Marks";
import type { Failure, Feedback, Upload } from "./types";

const trialNames: Record<Upload["trial"], string> = {
  waiting: "Not tried yet",
  works: "Works",
  broken: "Broken",
  skipped: "Replaced before its trial",
};

function Explained({ message, log, excerpt }: Failure) {
  return (
    <div class="failure">
      {excerpt && (
        <>
          <p>
            Look at line {excerpt.line} of <code>{excerpt.file}</code>:
          </p>
          <pre class="excerpt">
            {excerpt.lines.map((text, index) => (
              <span key={index} class={excerpt.first + index === excerpt.line ? "blamed" : undefined}>
                <i>{excerpt.first + index}</i>
                {text}
              </span>
            ))}
          </pre>
        </>
      )}
      <pre>{[log.includes(message) ? "" : message, log.trimEnd()].filter(Boolean).join("\n\n")}</pre>
    </div>
  );
}

/** What the student must know first, if anything. */
function headline({ status, waiting, uploads: [latest], uploads, deadline }: Feedback): string | undefined {
  if (waiting) return "One of your uploads has not been tried yet, so this page may change.";
  if (status === "broken") return "None of your uploads that count could play a match. The errors are below.";
  if (status === "missing") {
    return latest
      ? "Your uploads came after the deadline, so none counts."
      : `We have no upload from you${deadline ? `, and the deadline is ${deadline}` : ""}. If you handed one in, tell your teacher.`;
  }
  if (latest.playing) return undefined;
  const counted = uploads.find((upload) => upload.playing)?.number;
  return `Your last upload ${latest.late ? "came after the deadline" : "did not play"}, so upload ${counted} counts.`;
}

function Errors({ uploads }: Feedback) {
  const failed = uploads.filter((upload) => upload.error);
  if (failed.length === 0) return null;
  return (
    <Section title="Errors">
      {failed.map(({ number, name, trial, error }) => (
        <div key={number}>
          <h3>
            Upload {number}, {name}, {trial === "works" ? "played, but had faults" : "did not work"}
          </h3>
          {error && <Explained {...error} />}
        </div>
      ))}
    </Section>
  );
}

function Results({ card, findings, loss, replay_page: page }: Feedback) {
  if (!card) return null;
  const { rows } = card.details.opponents;
  return (
    <>
      <Section title="Findings">
        <ul class="findings">
          {findings.map(({ kind, text, error }) => (
            <FindingItem key={text} kind={kind}>
              {text}
              {error && <Explained {...error} />}
            </FindingItem>
          ))}
        </ul>
      </Section>
      <Section title="Against the staff bots">
        <Rates
          head="Against"
          rows={card.opponents.map((rate, index) => ({ rate, label: rate.name, details: rows[index] }))}
        />
        <p class="note">
          Each share of wins has its 95% interval, and W–D–L counts wins, draws and losses. A finding is made
          only where chance cannot explain the result.
        </p>
      </Section>
      {loss && (
        <Section title="A typical loss">
          <p>
            Your agent {loss.crashed ? "crashed, and lost" : "lost"} to {loss.opponent}, with a score of{" "}
            {significant(loss.score, 4)} to {significant(loss.opponent_score, 4)}.{" "}
            {page && "The replay has what it printed, turn by turn."}
          </p>
          {page && <Watch page={page} />}
        </Section>
      )}
    </>
  );
}

function Uploads({ uploads, members, deadline }: Feedback) {
  if (uploads.length === 0) return null;
  return (
    <Section title="Your uploads">
      <Table
        rows={uploads}
        columns={[
          { head: "No.", cell: (upload) => upload.number },
          { head: "Time", text: true, cell: (upload) => upload.time },
          {
            head: "File",
            text: true,
            cell: ({ name, sender }) => (
              <>
                {name}{" "}
                <small>{sender ? members.length > 1 && `by ${sender}` : "imported by your teacher"}</small>
              </>
            ),
          },
          {
            head: "Trial",
            text: true,
            cell: ({ trial, late, playing }) => (
              <>
                {trialNames[trial]}
                {late && <mark>late</mark>}
                {playing && <mark>counts</mark>}
              </>
            ),
          },
        ]}
      />
      {deadline && <p class="note">Your deadline: {deadline}.</p>}
    </Section>
  );
}

export function FeedbackReport({ data }: { data: Feedback }) {
  const { mark, student, entrant, public_name: alias, rank } = data;
  const facts: [string, ComponentChildren][] = [
    [
      mark.final ? "Mark" : "Provisional mark",
      mark.total === null ? "Not yet known" : `${marks(mark.total)} of ${marks(mark.most)}`,
    ],
    ["League", data.league],
  ];
  if (rank > 0) facts.splice(1, 0, ["Rank", `${rank} of ${data.ranked}`]);
  if (entrant !== student) facts.push(["Team", `${entrant} (${data.members.join(", ")})`]);
  if (alias !== entrant) facts.push(["On the leaderboard as", alias]);
  const warning = headline(data);
  return (
    <Page kicker="Feedback" title={student} facts={facts}>
      {warning && <Warning>{warning}</Warning>}
      {data.status !== "ok" && <Errors {...data} />}
      <Marks {...data} />
      <Results {...data} />
      {data.status === "ok" && <Errors {...data} />}
      <Uploads {...data} />
    </Page>
  );
}
