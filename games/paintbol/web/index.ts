import type { GameView } from "holmgang";
import { drawAvatars } from "./avatars";
import { drawEffects } from "./effects";
import { drawFeedback } from "./feedback";
import { knownSeats, witnessed } from "./knowledge";
import { Legend } from "./Legend";
import { noteOf } from "./notes";
import { drawObjectives } from "./objectives";
import { drawOrders } from "./orders";
import { CONTROLS, PaintBolPilot } from "./pilot";
import { drawSenses, drawTalk, factsOf } from "./senses";
import { eyeHeight, isTeamMode, type Mode, type PaintBol, type Player } from "./shapes";

const GOALS: Record<Mode, string> = {
  deathmatch: "Hit the other team until it has no lives left.",
  zones:
    "Stand in a site to capture it. Each site that your team owns scores every second. A rich site scores far more, and takes two players.",
  flag: "Grab the enemy's flag, and score by carrying it to your own stand. Its carrier is slow and loud, and cannot attack.",
  orders:
    "Score by holding your team's target sites, with two players and no enemy in each. Holding both pays best. Only the captain is told which they are, and enemies may overhear its orders.",
};

function playOf(mode: Mode): GameView<PaintBol>["play"] {
  return {
    goal: `${GOALS[mode]} You see only what your player sees.`,
    controls: CONTROLS,
    pilot: (cockpit) => new PaintBolPilot(cockpit),
    routine: ["aim", "look", "stop_aiming", "move_to", "stop", "crouch", "stand"],
  };
}

function livesOf({ lives }: Player): string {
  if (lives === null) return "";
  return lives === 0 ? "out" : lives > 5 ? `♥ ${lives}` : "♥".repeat(lives);
}

function roleOf({ status, carries_flag, captain }: Player): string {
  return status === "out" ? "out" : carries_flag ? "flag" : captain ? "★" : "";
}

export default {
  title: "PaintBol",
  camera: { distance: 14, pitch: 22, trails: true },
  mainRule: "mode",
  featured: "heuristic",
  difficulties: ["basic", "heuristic", "tactician"],
  marks: "hit",

  variant: ({ mode = "deathmatch" }) =>
    mode === "deathmatch"
      ? undefined
      : {
          featured: "commander",
          opponent: "sergeant",
          difficulties: ["recruit", "sergeant", "commander"],
          marks: "key moment",
          Legend,
          play: playOf(mode),
        },

  actors: ({ players }, recording) =>
    players.map((player) => {
      const { seat, position, facing, score, status, stance } = player;
      const body = { seat, position, facing, eyeHeight: eyeHeight(stance) };
      const detail = isTeamMode(recording) ? roleOf(player) : livesOf(player);
      return { ...body, score, absent: status !== "playing", out: status === "out", detail };
    }),

  draw(view) {
    if (isTeamMode(view.recording)) drawObjectives(view);
    drawEffects(view);
    drawAvatars(view);
    drawTalk(view);
    if (isTeamMode(view.recording)) drawOrders(view);
    if (view.senses) drawSenses(view);
    drawFeedback(view);
  },

  note: noteOf,
  facts: factsOf,
  knowledge: { seats: knownSeats, witnessed },
  play: playOf("deathmatch"),
} satisfies GameView<PaintBol>;
