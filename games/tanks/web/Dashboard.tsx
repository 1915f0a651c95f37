import {
  bearing,
  clock,
  cssColour,
  distance,
  type Fact,
  least,
  type Moment,
  percent,
  type Recording,
  type Result,
  type Seat,
  turnBetween,
} from "holmgang";
import type { ComponentChildren } from "preact";
import { healthColour } from "./looks";
import { latest, paidBefore, type Tanks } from "./shapes";
import "./dashboard.css";
import "./tank/visor.css";

function Reading({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <div>
      <small aria-hidden="true">{label}</small>
      <output aria-label={label} aria-live="off">
        <b>{children}</b>
      </output>
    </div>
  );
}

export function Dashboard({ moment }: { moment: Moment<Tanks> }) {
  const { recording, followed, time } = moment;
  const { mode, endless, kills_to_win, time_limit } = recording.header.rules;
  const { players } = latest(moment);
  const me = players[followed];
  const foes = players.filter(({ alive, team }) => alive && team !== me.team);
  const nearest = least(foes, ({ position }) => distance(me.position, position));
  const assaulting = mode === "assault" && me.team === 0;
  const seconds = recording.at(time).observation?.time ?? moment.seconds;
  const paid = paidBefore(recording.header);
  const health = Math.max(0, me.health);
  return (
    <>
      <div class="visor" />
      <section
        class="panel dashboard"
        aria-label="Dashboard"
        data-turn={nearest && turnBetween(me.facing, bearing(me.position, nearest.position)).toFixed(1)}
        data-range={nearest && distance(me.position, nearest.position).toFixed(1)}
        data-sighted={me.sighted !== null}
      >
        <div>
          <small aria-hidden="true">Health</small>
          <span class="row">
            {/* biome-ignore lint/a11y/useSemanticElements: browsers do not agree on how a meter is styled */}
            <div
              class="health"
              role="meter"
              aria-label="Health"
              aria-valuenow={health}
              aria-valuemax={me.full_health}
            >
              <div
                style={{ width: percent(health / me.full_health), background: cssColour(healthColour(me)) }}
              />
            </div>
            <b style={{ minWidth: "3ch" }}>{health}</b>
          </span>
        </div>
        {assaulting && <Reading label="Gold">{me.gold}</Reading>}
        <Reading label="Kills">
          {me.kills}
          {assaulting && !endless && <small>{` / ${kills_to_win}`}</small>}
        </Reading>
        {!assaulting && <Reading label="Foes">{foes.length}</Reading>}
        {(assaulting || mode === "duel" || me.missiles > 0) && (
          <Reading label="Missiles">{me.missiles}</Reading>
        )}
        {endless ? (
          <Reading label="Time">{clock(seconds)}</Reading>
        ) : (
          <Reading label="Time left">{clock(Math.max(0, Math.ceil(time_limit - seconds)))}</Reading>
        )}
      </section>
      {me.gold < paid && (
        <p class="panel paid-before" role="status">
          {`You already have this battle’s gold up to ${paid}, from playing on after this save. Kills pay again above that.`}
        </p>
      )}
    </>
  );
}

export function debrief(recording: Recording<Tanks>, result: Result, seat: Seat) {
  const { alive, team } = recording.at(recording.last).frame.players[seat];
  const stats = result.teams[team].players.find((player) => player.seat === seat)?.stats ?? {};
  const assaulting = recording.header.rules.mode === "assault" && team === 0;
  const facts: Fact[] = [
    assaulting ? ["Gold earned", String(stats.gold)] : ["Missile hits", String(stats.missile_hits)],
    ["Tanks destroyed", String(stats.kills)],
    ["Time", clock(result.game_seconds)],
    ["Shells on target", stats.shells_fired ? percent(stats.shell_hits / stats.shells_fired) : ""],
    ["Damage dealt", String(stats.damage_dealt)],
    ["Damage taken", String(stats.damage_taken)],
  ];
  if (result.end === "unfinished") return { title: "Match ended early", facts };
  if (result.winner === team) return { title: "Victory", facts };
  if (result.winner === null) return { title: "A draw", facts };
  return { title: !alive ? "Destroyed" : assaulting ? "Out of time" : "Defeat", facts };
}
