import * as Plot from "@observablehq/plot";
import { useState } from "preact/hooks";
import { titled } from "../../text";
import { Chart, Figure, Legend, palette } from "../parts/Figure";
import { shortened } from "../parts/labels";
import { fixed, percentage, significant } from "../parts/numbers";
import { Section } from "../parts/Page";
import { coloursOf, Ramp } from "../parts/Ramp";
import { Table } from "../parts/Table";
import { Matrix } from "./Matrix";
import { indexOf, ranksFrom, rowsOf, scaleOf } from "./rows";
import {
  type Agent,
  matchesIn,
  type Pair,
  roleNames,
  type Spread,
  shareOfPoints,
  type Tournament,
} from "./types";

/** Beyond this, scores are shown as matrices, and the table shows one agent at a time. */
const mostListedPairs = 21;

type Meeting = Pair & { row: number; column: number };

/** Each pair from both sides. */
function meetingsOf({ agents, pairs }: Tournament): Meeting[] {
  const rank = new Map(agents.map(({ name }, index) => [name, index]));
  return pairs
    .flatMap((pair) => {
      const { a, b, wins, losses, double_forfeits, score_a, score_b } = pair;
      const record = { wins: losses - double_forfeits, losses: wins + double_forfeits };
      return [pair, { ...pair, ...record, a: b, b: a, score_a: score_b, score_b: score_a }];
    })
    .map((pair) => ({ ...pair, row: rank.get(pair.a) ?? 0, column: rank.get(pair.b) ?? 0 }))
    .sort((one, other) => one.row - other.row || one.column - other.column);
}

const spreadText = ({ mean, sd }: Spread) => `${fixed(mean, 1)} ± ${fixed(sd, 1)}`;
const recordText = ({ wins, draws, losses }: Pair) => [wins, draws, losses].map((n) => fixed(n)).join("–");
const tipOf = (pair: Pair) =>
  `${pair.a} against ${pair.b}\nwon, drawn, lost: ${recordText(pair)}\nscore: ${spreadText(pair.score_a)} to ${spreadText(pair.score_b)}`;

interface Among {
  agents: Agent[];
  meetings: Meeting[];
}

function WinMatrix({ agents, meetings }: Among) {
  const colours = coloursOf("RdBu", [0.22, 0.78]);
  const named = agents.length < ranksFrom;
  const cells = meetings.map((meeting) => ({
    ...meeting,
    shade: shareOfPoints(meeting),
    text: named ? percentage(shareOfPoints(meeting), 1) : fixed(100 * shareOfPoints(meeting)),
    detail: recordText(meeting),
    tip: tipOf(meeting),
  }));
  const caption = [
    "The share of the points that the row's agent took from the column's. A draw counts half.",
    named ? "Below it are the matches won, drawn and lost." : "Columns are numbered as the rows are.",
    meetings.some(({ double_forfeits }) => double_forfeits > 0) ? "Where both forfeited, both lost." : "",
    meetings.length < agents.length * (agents.length - 1) ? "A cell is blank where the two never met." : "",
  ];
  return (
    <Figure title="Win matrix" caption={caption.join(" ")}>
      {!named && <Ramp label="Share of the points" colours={colours} marks={["0%", "50%", "100%"]} />}
      <Matrix agents={agents} cells={cells} colours={colours} />
    </Figure>
  );
}

function ScoreChart({ meetings }: Pick<Among, "meetings">) {
  const marksOf = (side: "score_a" | "score_b", colour: string, dy: number) => {
    const spreads = meetings.map((meeting) => meeting[side]);
    const end = (sign: number) => (spread: Spread) => (spread.mean ?? Number.NaN) + sign * (spread.sd ?? 0);
    return [
      Plot.ruleY(spreads, { y: indexOf, x1: end(-1), x2: end(1), stroke: colour, strokeWidth: 2, dy }),
      Plot.dot(spreads, { y: indexOf, x: "mean", fill: colour, r: 4, dy, title: spreadText }),
    ];
  };
  return (
    <Figure
      title="Scores by pairing"
      caption="Each side's mean score in a match. A line reaches one standard deviation each way: it shows how matches vary, and is not the error of the mean."
    >
      <Legend
        entries={[
          { label: "the first named", colour: palette[0] },
          { label: "its opponent", colour: palette[1] },
        ]}
      />
      <Chart
        {...rowsOf(meetings.map(({ a, b }) => `${shortened(a, 130)}  v  ${shortened(b, 130)}`))}
        x={{ ...scaleOf(meetings.length, "Score"), inset: 8 }}
        marks={[marksOf("score_a", palette[0], -4), marksOf("score_b", palette[1], 4)]}
      />
    </Figure>
  );
}

function ScoreMatrix({ agents, meetings, of, title }: Among & { of: keyof Spread; title: string }) {
  const colours = coloursOf(of === "mean" ? "YlGnBu" : "YlOrBr", [0.05, 0.68]);
  const known = meetings.flatMap((meeting) => {
    const value = meeting.score_a[of];
    return value === null ? [] : [{ ...meeting, value }];
  });
  if (known.length === 0) return null;
  const values = known.map(({ value }) => value).sort((one, other) => one - other);
  const [low, high] = [values[0], values[values.length - 1]];
  const cells = known.map((meeting) => ({
    ...meeting,
    shade: (meeting.value - low) / (high - low || 1),
    text: fixed(meeting.value, 1),
    tip: tipOf(meeting),
  }));
  return (
    <Figure title={title} caption="Of the row's agent, in its matches against the column's.">
      <Ramp
        label="Score"
        colours={colours}
        marks={[low, (low + high) / 2, high].map((at) => significant(at))}
      />
      <Matrix agents={agents} cells={cells} colours={colours} />
    </Figure>
  );
}

function PairTable({ meetings, heads = ["Agent", "Opponent"] }: { meetings: Pair[]; heads?: string[] }) {
  return (
    <Table
      rows={meetings}
      columns={[
        { head: heads[0], text: true, cell: ({ a }) => a },
        { head: heads[1], text: true, cell: ({ b }) => b },
        { head: "Matches", cell: (meeting) => fixed(matchesIn(meeting)) },
        { head: "Won–drawn–lost", cell: recordText },
        { head: "Score ± SD", cell: ({ score_a }) => spreadText(score_a) },
        { head: "Opponent's ± SD", cell: ({ score_b }) => spreadText(score_b) },
      ]}
    />
  );
}

function Opponents({ agents, meetings }: Among) {
  const [row, setRow] = useState(-1);
  return (
    <>
      <label class="screen-only">
        List the pairings of{" "}
        <select value={row} onChange={(event) => setRow(Number(event.currentTarget.value))}>
          <option value={-1}>…</option>
          {agents.map(({ name }, index) => (
            <option key={name} value={index}>{`${index + 1}. ${shortened(name, 400)}`}</option>
          ))}
        </select>
      </label>
      {row >= 0 && <PairTable meetings={meetings.filter((meeting) => meeting.row === row)} />}
    </>
  );
}

export function Pairings(report: Tournament) {
  const among = { agents: report.agents, meetings: meetingsOf(report) };
  const once = among.meetings.filter(({ row, column }) => row < column);
  if (report.roles.length > 0) {
    return (
      <Section title="Pairings">
        <WinMatrix {...among} />
        <p>The two sides may score different things, so compare scores only down a column.</p>
        <PairTable meetings={report.roles[0].pairs} heads={roleNames.map(titled)} />
      </Section>
    );
  }
  return (
    <Section title="Pairings">
      <WinMatrix {...among} />
      {once.length <= mostListedPairs ? (
        <>
          <ScoreChart meetings={once} />
          <PairTable meetings={once} />
        </>
      ) : (
        <>
          <ScoreMatrix {...among} of="mean" title="Mean scores" />
          <ScoreMatrix {...among} of="sd" title="Standard deviations of scores" />
          <Opponents {...among} />
        </>
      )}
    </Section>
  );
}
