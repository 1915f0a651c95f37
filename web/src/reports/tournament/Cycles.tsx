import { fixed, percentage } from "../parts/numbers";
import { Section } from "../parts/Page";
import { type Column, Table } from "../parts/Table";
import type { Cycle, Tournament } from "./types";

const columns = ["A beats B", "B beats C", "C beats A"].map(
  (head, at): Column<Cycle> => ({
    head,
    text: true,
    cell: ({ agents, shares, matches }) => (
      <>
        <b>{agents[at]}</b> beats {agents[(at + 1) % agents.length]}{" "}
        <small>
          {percentage(shares[at] ?? 0, 0)} of the points in {fixed(matches[at] ?? 0)} matches
        </small>
      </>
    ),
  }),
);

export function Cycles({ cycles, more_cycles }: Tournament) {
  if (cycles.length === 0) return null;
  return (
    <Section title="Cycles">
      <Table columns={columns} rows={cycles} />
      <p class="note">
        {more_cycles && "There are more cycles than these, which are the clearest. "}
        Each win is beyond chance, even with so many pairings to choose from. Among these agents, a rating
        depends on who else is in the field.
      </p>
    </Section>
  );
}
