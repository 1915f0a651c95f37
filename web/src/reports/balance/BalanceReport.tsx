import type { ComponentChildren } from "preact";
import { Figure } from "../parts/Figure";
import { fixed, percentage, significant } from "../parts/numbers";
import { Page, Reproduce, Section, Warning } from "../parts/Page";
import { type Column, Table } from "../parts/Table";
import { exact, ResponseChart, ResponseLegend, withUnit } from "./ResponseChart";
import type { Answer, Balance, Range, Sample } from "./types";

const kinds = { agent: "Parameter", rule: "Rule", map: "Map parameter" };

function rangeFacts(ranges: Range[]): [string, ComponentChildren][] {
  return Object.entries(kinds).flatMap(([kind, name]): [string, ComponentChildren][] => {
    const lines = ranges
      .filter((range) => range.kind === kind)
      .map(({ key, from, to }) => <div key={key}>{`${key}, ${exact(from)} to ${exact(to)}`}</div>);
    return lines.length > 0 ? [[lines.length > 1 ? `${name}s` : name, lines]] : [];
  });
}

function rateColumns(ranges: Range[]): Column<Sample>[] {
  return [
    ...ranges.map((range) => ({
      head: withUnit(range),
      cell: (row: Sample) => exact(row.values[range.key]),
    })),
    { head: "Win rate", cell: (row) => percentage(row.win_rate, 1) },
    { head: "95% interval", cell: (row) => `${percentage(row.low, 1)} to ${percentage(row.high, 1)}` },
    { head: "Matches", cell: (row) => fixed(row.matches) },
    { head: "Maps", cell: (row) => fixed(row.maps) },
  ];
}

function fileColumns({ preset, config }: Answer): Column<Answer>[] {
  const columns: Column<Answer>[] = [
    { head: "Target", text: true, cell: (answer) => percentage(answer.target, 1) },
  ];
  if (preset) columns.push({ head: "The agent", text: true, cell: (answer) => answer.preset });
  if (config) columns.push({ head: "For --config", text: true, cell: (answer) => answer.config });
  return columns;
}

function verdictOn({ reached, attempts }: Answer) {
  return `${reached ? "Reached" : "Not reached"}${attempts > 1 ? ", at the second attempt" : ""}`;
}

export function BalanceReport({ data }: { data: Balance }) {
  const { ranges, results } = data;
  return (
    <Page
      kicker="Balance"
      title={`${data.agent} against ${new Intl.ListFormat("en-GB").format(data.opponents)}`}
      facts={[
        ["Game", data.game],
        ...rangeFacts(ranges),
        ["Tolerance", `±${significant(100 * data.tolerance)} points`],
        ["Matches", fixed(data.matches)],
        ["Maps", fixed(data.maps)],
      ]}
    >
      <Section title="Answers">
        {data.notes.map((note) => (
          <Warning key={note}>{note}</Warning>
        ))}
        <Table<Answer>
          rows={results}
          columns={[
            { head: "Target", cell: (answer) => percentage(answer.target, 1) },
            ...rateColumns(ranges),
            { head: "Verdict", text: true, cell: verdictOn },
          ]}
        />
        <p class="note">
          Each win rate was measured on {data.maps > 1 ? "maps and seeds" : "seeds"} that played no part in
          choosing the {ranges.length > 1 ? "values" : "value"}. A draw is half a win. The intervals allow for
          matches that share a map.
        </p>
        <Table rows={results} columns={fileColumns(results[0])} />
      </Section>
      <Section title="Response">
        <Figure
          title="Response curve"
          caption="Circles are the values that the search played, larger where it played more matches. The band around the curve is its 95% interval. Diamonds are the measured answers, with theirs. Grey strips are the targets with their tolerance."
        >
          <ResponseLegend results={results} />
          <ResponseChart data={data} />
        </Figure>
        <Table rows={data.samples} columns={rateColumns(ranges)} />
      </Section>
      <Reproduce commands={[data.command]} />
    </Page>
  );
}
