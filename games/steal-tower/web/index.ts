import { counted, type GameView } from "holmgang";
import { drawBuilders } from "./builders";
import { drawField } from "./field";
import { drawHomes } from "./homes";
import { CONTROLS, StealTowerPilot } from "./pilot";
import type { StealTower } from "./shapes";

export default {
  title: "Steal Tower",
  camera: { distance: 27, pitch: 35, trails: false },
  levels: ["Hut", "Lookout", "Keep", "Pagoda", "Beacon"],
  difficulties: ["easy", "normal", "hard"],
  marks: "theft",

  actors: ({ players }) =>
    players.map(({ seat, position, facing, stock, action, class: kind }) => {
      return { seat, position, facing, score: stock, detail: kind, doing: action };
    }),

  draw(view) {
    drawField(view);
    drawHomes(view);
    drawBuilders(view);
  },

  note(event) {
    const { seat } = event;
    if (event.type === "unload") return { seat, words: [seat, `brought ${counted(event.logs, "log")} home`] };
    if (event.type !== "theft") return undefined;
    return { seat, words: [seat, `stole ${counted(event.logs, "log")} from`, event.victim], marked: true };
  },

  facts({ frame, followed }) {
    const { load, boost, lock, action } = frame.players[followed];
    return [
      ["Doing", action],
      ["Carries", counted(load, "log")],
      ["Boost", boost > 0 ? `${Math.ceil(boost)} s` : ""],
      ["Home", lock > 0 ? `locked for ${Math.ceil(lock)} s` : "open to thieves"],
    ];
  },

  play: {
    goal: "Carry logs home until your tower is finished. Stand at a rival's warehouse to steal.",
    controls: CONTROLS,
    pilot: (cockpit) => new StealTowerPilot(cockpit),
    routine: ["move_to", "stop"],
  },
} satisfies GameView<StealTower>;
