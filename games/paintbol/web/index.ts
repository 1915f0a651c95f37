import { type GameView, rounded } from "holmgang";
import { drawAvatars } from "./avatars";
import { drawEffects } from "./effects";
import { knownSeats, witnessed } from "./knowledge";
import { CONTROLS, PaintBolPilot } from "./pilot";
import { drawSenses, drawTalk, factsOf } from "./senses";
import { eyeHeight, type PaintBol, type Player } from "./shapes";

const VERBS = { shot: "shot", melee: "struck", grenade: "splashed" };

function livesOf({ lives }: Player): string {
  if (lives === null) return "";
  return lives === 0 ? "out" : lives > 5 ? `♥ ${lives}` : "♥".repeat(lives);
}

export default {
  title: "PaintBol",
  camera: { distance: 14, pitch: 22, trails: true },
  featured: "heuristic",
  marks: "hit",

  actors: ({ players }) =>
    players.map((player) => {
      const { seat, position, facing, score, status, stance } = player;
      const body = { seat, position, facing, eyeHeight: eyeHeight(stance) };
      return { ...body, score, absent: status !== "playing", out: status === "out", detail: livesOf(player) };
    }),

  draw(view) {
    drawEffects(view);
    drawAvatars(view);
    drawTalk(view);
    if (view.senses) drawSenses(view);
  },

  note(event, _recording, partial) {
    if (event.type === "hit") {
      const { attacker, victim, attack, points } = event;
      const remarks = [event.headshot && "headshot", event.stealth && "stealth", points < 0 && "own team"];
      const worth = [`${points > 0 ? "+" : ""}${rounded(points)}`, ...remarks.filter(Boolean)].join(" ");
      return { seat: attacker, words: [attacker, VERBS[attack], victim, worth], marked: true };
    }
    if (event.type !== "status") return undefined;
    const { seat, status } = event;
    if (status === "out") return { seat, words: [seat, "went out"] };
    // A player is not told of hits, only that somebody fell.
    return status === "disabled" && partial ? { seat, words: [seat, "got hit"] } : undefined;
  },

  facts: factsOf,
  knowledge: { seats: knownSeats, witnessed },
  play: {
    goal: "Hit the other team until it has no lives left. You see only what your player sees.",
    controls: CONTROLS,
    pilot: (cockpit) => new PaintBolPilot(cockpit),
    routine: ["aim", "look", "stop_aiming", "move_to", "stop", "crouch", "stand"],
  },
} satisfies GameView<PaintBol>;
