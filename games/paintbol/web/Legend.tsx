// Under the minimap in the team modes: the sites at a glance and, for a spectator, each team's command.
import { clock, cssColour, type Fact, Facts, INK, type Moment, teamColour } from "holmgang";
import { ownerColour } from "./looks";
import { latestGiven, listed, wordsOf } from "./orders";
import { modeOf, named, type PaintBol, roundTicks, sitesIn, type Team, teamOf } from "./shapes";
import { droppedFlags, knownSites, knownTargets } from "./sightings";
import "./modes.css";

interface Props {
  moment: Moment<PaintBol>;
}

function Sites({ moment }: Props) {
  const states = knownSites(moment);
  return (
    <div class="paintbol-sites">
      {sitesIn(moment.recording).map(({ id }) => {
        const state = states[id];
        const classes = [
          (!state || state.stale) && "stale",
          state && state.worth > 1 && "rich",
          state?.denied && "denied",
        ];
        const colour = state?.denied ? INK : ownerColour(state?.owner);
        return (
          <span
            key={id}
            class={["chip", ...classes.filter(Boolean)].join(" ")}
            style={{ "--team": cssColour(colour) }}
          >
            {id}
          </span>
        );
      })}
    </div>
  );
}

function whereIsFlag(moment: Moment<PaintBol>, team: Team, stand: number): string {
  const { recording, frame, followed, senses } = moment;
  const me = frame.players.find(({ seat }) => seat === followed);
  const carrier = frame.players.find(
    ({ seat, carries_flag }) => carries_flag && teamOf(recording, seat) !== team,
  );
  if (carrier && (!senses || carrier === me || me?.sees.includes(carrier.seat)))
    return `with ${named(recording, carrier.seat)}`;
  if (droppedFlags(moment).some((flag) => flag.team === team)) return "dropped";
  const state = knownSites(moment)[stand];
  if (!state) return "not seen yet";
  return `${state.stale ? "was " : ""}${state.owner ? "at home" : "away"}`;
}

function commandOf(moment: Moment<PaintBol>, team: Team, index: number): Fact[] {
  const { recording, frame, time } = moment;
  const captain = frame.players.find(({ seat, captain }) => captain && teamOf(recording, seat) === team);
  const given = latestGiven(
    recording,
    time,
    ({ speaker, decoy }) => !decoy && teamOf(recording, speaker) === team,
  );
  const facts: Fact[] = [];
  if (modeOf(recording) === "orders") {
    facts.push(
      ["Captain", captain ? String(captain.seat) : "vacant"],
      ["Targets", listed(knownTargets(moment)[index])],
    );
  }
  if (!given) return facts;
  return [
    ...facts,
    ["Order", wordsOf(given.orders).join("\n")],
    ["Heard", given.allies.join(", ")],
    ["Overheard", given.eavesdroppers.join(", ")],
  ];
}

export function Legend({ moment }: Props) {
  const { recording, time, senses } = moment;
  const teams = recording.header.layout.teams as Team[];
  const left = (roundTicks(recording) - (time % roundTicks(recording))) / recording.ticksPerSecond;
  return (
    <section class="panel paintbol-legend" aria-label="Objectives">
      {modeOf(recording) === "flag" ? (
        <Facts facts={teams.map((team, stand) => [`${team} flag`, whereIsFlag(moment, team, stand)])} />
      ) : (
        <>
          <Sites moment={moment} />
          <small>{`New round in ${clock(Math.ceil(left))}`}</small>
        </>
      )}
      {teams.map((team, index) => {
        const facts = senses ? [] : commandOf(moment, team, index);
        return (
          facts.length > 0 && (
            <section
              key={team}
              aria-label={`Command of ${team}`}
              style={{ "--team": cssColour(teamColour(team)) }}
            >
              <Facts facts={facts} />
            </section>
          )
        );
      })}
    </section>
  );
}
