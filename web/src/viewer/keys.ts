// The keys that every game shares.
import type { Control } from "../games/game";
import { clamp } from "../maths";
import { CAMERAS, type CameraMode } from "./cameras";
import { SPEEDS } from "./playhead";
import type { Viewer } from "./viewer";

export const WATCHING: Control[] = [
  ["Space", "Play or pause"],
  ["← →", "5 seconds back, on"],
  [", .", "One tick back, on"],
  ["↓ ↑", "Slower, faster"],
  ["Tab", "Follow the next player"],
  ["C", "Next camera"],
  ["Drag", "Turn the view"],
  ["Wheel", "Zoom"],
  ["W A S D", "Move a free camera"],
  ["V", "Show what it knows"],
  ["H", "Hide all the rest"],
  ["I", "Inspector and log"],
  ["F", "Next fault"],
  ["[ ]", "One turn back, on"],
  ["Esc", "Menu and scores"],
];

const FROM_ABOVE: Control[] = [
  ["Q E", "Turn the view"],
  ["Wheel", "Zoom"],
];
const FIRST_PERSON: Control[] = [["C", "View from behind"]];

const RETIRED: Control[] = [["Tab", "Next teammate"]];

export const playingControls = ({ game: { play }, extension, person }: Viewer): Control[] => [
  ...(person?.retired ? (person.hasTeam ? RETIRED : []) : (play?.controls ?? [])),
  ...(play?.firstPerson ? FIRST_PERSON : FROM_ABOVE),
  ...(extension?.controls ?? []),
  ["Esc", person?.retired ? "Menu, or skip" : "Pause"],
];

/** For a panel that has the focus. A key that it has an effect for is kept from the match. */
export function takeKey(event: KeyboardEvent, effects: Record<string, (() => void) | undefined>): void {
  const effect = effects[event.key];
  if (!effect || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  event.stopPropagation();
  effect();
}

/** Returns whether to keep the key from the browser. The pilot reads it from `Input`. */
export function playingKey(
  { person, connection, playhead, firstPerson }: Viewer,
  event: KeyboardEvent,
): boolean {
  if (event.code !== "Tab") return /^(Space|Arrow)/.test(event.code);
  const watching = !!person?.retired && person.hasTeam && playhead.ongoing;
  if (watching) connection?.send({ type: "watch", step: event.shiftKey ? -1 : 1 });
  // A slip of the finger must not leave Space to a button.
  return watching || (firstPerson && playhead.ongoing);
}

/** Returns whether the key was used. */
export function watchingKey(viewer: Viewer, { code, key, shiftKey }: KeyboardEvent): boolean {
  const { playhead, cameras, display, recording } = viewer;
  const skip = (seconds: number) => viewer.seek(playhead.time + seconds * recording.ticksPerSecond);
  const shiftSpeed = (by: number) => {
    playhead.speed = SPEEDS[clamp(SPEEDS.indexOf(playhead.speed) + by, 0, SPEEDS.length - 1)];
  };
  const modes = Object.keys(CAMERAS) as CameraMode[];
  const effects: Record<string, (() => void) | undefined> = {
    Space() {
      playhead.paused = !playhead.paused;
    },
    ArrowLeft: () => skip(-5),
    ArrowRight: () => skip(5),
    Comma: () => playhead.step(-1),
    Period: () => playhead.step(1),
    ArrowDown: () => shiftSpeed(-1),
    ArrowUp: () => shiftSpeed(1),
    Home: () => viewer.seek(0),
    End: () => viewer.seek(recording.last),
    Tab: () => viewer.followNext(shiftKey ? -1 : 1),
    BracketLeft: () => viewer.stepTurns(-1),
    BracketRight: () => viewer.stepTurns(1),
    KeyI: () => viewer.debug(!viewer.debugging),
    KeyF: () => viewer.showFault(shiftKey ? -1 : 1),
    Slash() {
      viewer.wantsSearch = true;
      viewer.debug(true);
    },
    KeyC() {
      cameras.mode = modes[(modes.indexOf(cameras.mode) + 1) % modes.length];
    },
    KeyV() {
      display.senses = !display.senses;
    },
    KeyH() {
      display.hiding = !(display.senses && display.hiding);
      display.senses = true;
    },
  };
  const effect = effects[key === "/" ? "Slash" : code];
  if (effect) viewer.change(effect);
  return !!effect;
}
