import { clock, counted, spaced } from "../../text";
import { fixed, percentage } from "../parts/numbers";
import { Page, Reproduce, Section, Warning } from "../parts/Page";
import { Cycles } from "./Cycles";
import { HeatMaps } from "./HeatMaps";
import { Pairings } from "./Pairings";
import { RatingChart, Standings } from "./Ratings";
import { Faults, TurnTimes } from "./Reliability";
import { AllStats, Styles } from "./Styles";
import { comparedIn, matchesIn, shareOfPoints, type Tournament } from "./types";

function Outline(report: Tournament) {
  const { endings, symmetric, swaps_sides, first_team, mean_game_seconds, retired, unplayed } = report;
  const ends = Object.entries(endings)
    .sort(([, one], [, other]) => other - one)
    .map(([name, count]) => `${spaced(name)} (${fixed(count)})`);
  const scored = { ...first_team, losses: first_team.losses - first_team.double_forfeits };
  const sentences = [
    swaps_sides
      ? `Matches come in pairs on one map, with the ${symmetric ? "sides" : "roles"} swapped.`
      : "The sides have different roles, which the agents keep, so a role's advantage is part of their ratings.",
    matchesIn(scored) > 0 && `The first side took ${percentage(shareOfPoints(scored), 1)} of the points.`,
    first_team.double_forfeits > 0 &&
      `Both sides forfeited ${fixed(first_team.double_forfeits)} of the matches, which gave neither a point and have no bearing on Elo.`,
    `A match lasted ${clock(mean_game_seconds ?? 0)} of game time on average.`,
    `Endings: ${ends.join(", ")}.`,
    retired.length > 0 && `The matches of retired versions are left out: ${retired.join(", ")}.`,
    unplayed.length > 0 && `Without a match so far: ${unplayed.join(", ")}.`,
  ];
  return <p>{sentences.filter(Boolean).join(" ")}</p>;
}

function Settings({ title, values }: { title: string; values: Record<string, unknown> }) {
  const settings = Object.entries(values).map(([name, value]) => `${name}=${JSON.stringify(value)}`);
  if (settings.length === 0) return null;
  return (
    <p class="note">
      <b>{title}:</b> {settings.join(", ")}
    </p>
  );
}

export function TournamentReport({ data }: { data: Tournament }) {
  const format = data.rounds > 0 ? counted(data.rounds, "Swiss round") : spaced(data.format);
  return (
    <Page
      kicker="Tournament report"
      title={`${data.game}: ${format}`}
      facts={[
        ["Agents", fixed(data.agents.length)],
        ["Matches", fixed(data.matches)],
        [data.map_size ? "Map" : "Generated maps", data.map.replace(/.*\//, "")],
        ["Seed", data.seed],
      ]}
    >
      {data.matches === 0 ? (
        <Warning>The current agents have not finished a match yet.</Warning>
      ) : (
        <>
          <Standings {...data} />
          <Section title="Ratings">
            <RatingChart {...data} />
            <Outline {...data} />
          </Section>
          <Cycles {...data} />
          <Pairings {...data} />
          {comparedIn(data).map((part) => (
            <Styles key={part.suffix} {...part} />
          ))}
          <HeatMaps {...data} />
          <Faults {...data} />
          <TurnTimes {...data} />
          {comparedIn(data).map((part) => (
            <AllStats key={part.suffix} {...part} />
          ))}
        </>
      )}
      <Reproduce commands={[data.command]}>
        <p class="note">This is the command of the latest run on this database.</p>
        <Settings title={`Rules, version ${data.rules_version}`} values={data.rules} />
        <Settings title="Map parameters" values={data.map_parameters} />
      </Reproduce>
    </Page>
  );
}
