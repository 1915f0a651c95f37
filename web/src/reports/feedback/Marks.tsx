import { percentage, significant } from "../parts/numbers";
import { Section } from "../parts/Page";
import { Table } from "../parts/Table";
import type { Feedback } from "./types";

export const marks = (value: number | null) => significant(value === null ? null : +value.toFixed(2), 6);

/** How the mark was made, as a sum. */
export function Marks({ mark, status, rank, ranked }: Feedback) {
  const rows = mark.staff.map(({ bot, matches, points, marks: got, most }) => ({
    part: `Against ${bot}`,
    result:
      matches > 0
        ? `${marks(points)} of ${matches} points (${percentage(points / matches)})`
        : "No match was played",
    got: got as number | null,
    most: marks(most),
  }));
  if (mark.most_bonus > 0) {
    rows.push({
      part: "Bonus for rank",
      result: rank > 0 ? `Place ${rank} of ${ranked}` : "No rank",
      got: mark.bonus,
      most: `+${marks(mark.most_bonus)}`,
    });
  }
  rows.push({ part: "Total", result: "", got: mark.total, most: marks(mark.most) });
  return (
    <Section title="Your mark">
      <div class="sum">
        <Table
          rows={rows}
          columns={[
            { head: "Part", text: true, cell: (row) => row.part },
            { head: "Result", text: true, cell: (row) => row.result },
            { head: "Marks", cell: (row) => marks(row.got) },
            { head: "Out of", cell: (row) => row.most },
          ]}
        />
      </div>
      <p class="note">
        A win is one point, and a draw is half. With {percentage(mark.full_marks_at)} of the points against a
        bot you get all its marks, and with fewer you get them in proportion.{" "}
        {mark.most_bonus > 0 ? "Only the bonus depends" : "Nothing depends"} on your classmates.{" "}
        {mark.final
          ? status === "ok" && "These are the matches of the final, on maps that nobody had seen."
          : "This mark is provisional, until the final is played on fresh maps."}
      </p>
    </Section>
  );
}
