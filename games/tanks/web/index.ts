import { address, clamp, type Fact, type GameView, type Moment, rounded, titled } from "holmgang";
import { drawBases } from "./bases";
import { battleOf } from "./career/battle";
import { Career, TITLE } from "./career/Career";
import { Dashboard, debrief } from "./Dashboard";
import { drawEffects } from "./effects";
import { drawHulls, placeEyes } from "./hulls";
import { isEnemy, lookOf } from "./looks";
import { drawOverlays, OVERLAYS } from "./overlays";
import { CONTROLS, TankPilot } from "./pilot";
import { paidBefore, type Tanks } from "./shapes";
import { drawSight } from "./sight";
import { drawTags } from "./tags";
import { Training } from "./training/Training";

function factsOf({ frame, followed, recording }: Moment<Tanks>): Fact[] {
  const tank = frame.players[followed];
  if (!tank.alive) return [];
  const facts: Fact[] = [
    ["Health", `${tank.health} of ${tank.full_health}`],
    ["Gun", tank.reload ? `loaded in ${rounded(tank.reload)} s` : "loaded"],
    ["Missiles", String(tank.missiles)],
  ];
  if (!isEnemy(recording.header, tank)) return facts;
  return [...facts, ["Level", `${titled(tank.level)}; side's experience ${frame.experience[tank.team]}`]];
}

export default {
  title: TITLE,
  camera: { distance: 16, pitch: 17, trails: true },
  difficulties: ["beginner", "easy", "normal", "hard", "intermediate", "advanced"],
  mainRule: "mode",
  mainOptions: (team) => (team === "player" ? ["tank"] : []),
  featured: "ace",
  marks: "kill",
  overlays: OVERLAYS,
  epilogue: 2,
  ownTags: true,

  screens: { "games/tanks": Career, training: Training },
  menu: [
    ["Play", address("games", "tanks")],
    ["Single match", address("play", "tanks")],
  ],
  terrainLink: (terrain) => ["Drive here", address("training", "", terrain)],
  extension: battleOf,

  actors: ({ players }, { header }) =>
    players.map((tank) => {
      const { seat, position, facing, alive, health, score } = tank;
      const out = !alive && !isEnemy(header, tank);
      const { colour } = lookOf(header, tank);
      return {
        seat,
        position,
        facing,
        score,
        colour,
        absent: !alive,
        out,
        detail: alive ? `♥ ${health}` : "",
      };
    }),

  draw(view) {
    drawBases(view);
    drawHulls(view);
    drawEffects(view);
    drawOverlays(view);
    drawTags(view);
    drawSight(view);
  },
  eyes: placeEyes,

  note(event, recording) {
    const { header } = recording;
    const { seat } = event;
    if (event.type === "kill") {
      const earned = recording.at(event.tick).frame.players[seat].gold;
      const pay = clamp(earned - paidBefore(header), 0, event.gold);
      const worth = event.gold > 0 ? [pay > 0 ? `+${pay} gold` : "(paid before)"] : [];
      const victim = recording.at(event.tick - 1).frame.players[event.victim];
      // A driver knows enemies by their levels, since their tags bear no numbers.
      const named =
        header.seat !== null && isEnemy(header, victim) ? `${titled(victim.level)} tank` : victim.seat;
      return { seat, words: [seat, "destroyed", named, ...worth], marked: true };
    }
    // A driver has no time to read more.
    if (header.seat !== null) return undefined;
    if (event.type === "shot" && event.weapon === "missile")
      return { seat, words: [seat, "launched a missile"] };
    const sentOut = event.type === "spawn" && header.rules.mode === "assault" && seat > 0;
    return sentOut ? { seat, words: [seat, `rolled out as ${event.level}`] } : undefined;
  },

  facts: factsOf,
  play: {
    goal: "Destroy the enemy tanks before they destroy you. A white diamond marks where to aim at a tank in range. Turn until the crosshair is red, and fire.",
    controls: CONTROLS,
    pilot: (cockpit) => new TankPilot(cockpit),
    routine: ["drive", "trigger"],
    firstPerson: true,
    Dashboard,
    debrief,
  },
} satisfies GameView<Tanks>;
