// What is drawn over every game: name tags, and the agents' own drawings.
import type { Actor, View } from "../games/game";
import { distance, raised } from "../maths";
import type { Seat } from "../stream/types";
import { spaced } from "../text";
import { inkColour } from "./colours";

const TAG_HEIGHT = 2;
/** Beyond this many metres a tag shrinks to the seat's number, unless there are few players. */
const NEAR = 60;
const FEW = 6;
/** From near the ground, tags further than this would only clutter the horizon. */
const FAR = 90;
/** The ground shows through even the darkest shade of a grid, which is 9. */
const ALPHA_FOR_A_SHADE = 0.08;
const ENEMY_POINTER_SIZE = 15;

/** A person should learn of everyone whom their player senses, wherever the camera points. */
function drawPointer(view: View, person: Seat, { seat, position }: Actor): void {
  const { overlay, recording, actors } = view;
  const { team_of_seat } = recording.header.layout;
  const [at, plate, me] = [raised(position, TAG_HEIGHT), view.colourOf(seat), actors.get(view.followed)];
  const isEnemy = team_of_seat[seat] !== team_of_seat[person];
  const range = isEnemy && me && !me.absent ? ` · ${Math.round(distance(me.position, position))} m` : "";
  const pointer = isEnemy ? ENEMY_POINTER_SIZE : undefined;
  overlay.label(at, `${seat}${range}`, { plate, size: isEnemy ? 13 : 11, pinned: true, pointer });
}

/** `closeUp` is whether the camera is among the players rather than high above them. */
export function drawTags(view: View, closeUp: boolean): void {
  const { overlay, recording, followed, actors } = view;
  const { states } = recording.at(view.time);
  const person = recording.header.seat;
  const farthestFirst = [...actors.values()]
    .filter(({ absent, seat }) => !absent && seat !== view.inside)
    .map((actor) => ({ ...actor, away: overlay.distanceTo(actor.position) }))
    .filter(({ away }) => !closeUp || away < FAR || person !== null)
    .sort((a, b) => Number(a.seat === followed) - Number(b.seat === followed) || b.away - a.away);
  for (const actor of farthestFirst) {
    const { seat, position, doing, away } = actor;
    const own = seat === followed;
    const at = raised(position, TAG_HEIGHT);
    view.decals.ring(position, own ? 0.85 : 0.65, own ? 0.16 : 0.1, view.colourOf(seat), 0.9);
    if (person !== null && seat !== person && !overlay.inView(at)) {
      drawPointer(view, person, actor);
      continue;
    }
    const state = (view.hiding && !own ? undefined : states?.[seat]) || doing;
    const detailed = state && (own || away < NEAR || recording.header.seats.length <= FEW);
    const tag = detailed ? `${seat} · ${spaced(state)}` : `${seat}`;
    const style = { plate: view.colourOf(seat), lift: 13, size: own ? 13 : 11, pinned: person !== null };
    overlay.label(at, seat === person ? "You" : tag, style);
  }
}

export function drawDrawings({ recording, followed, time, overlay, decals }: View): void {
  for (const drawing of recording.given("drawings", followed, time)) {
    const colour = inkColour(drawing.colour);
    if (drawing.draw === "point") overlay.circle(drawing.at, 4.5, colour, { filled: true });
    if (drawing.draw === "line") overlay.line([drawing.from, drawing.to], colour);
    if (drawing.draw === "text")
      overlay.label(drawing.at, drawing.text, { fixed: true, ...(colour ? { colour } : { plate: colour }) });
    if (drawing.draw === "grid") {
      const alphas = drawing.shades.map((shade) => shade * ALPHA_FOR_A_SHADE);
      decals.grid(drawing.corner, drawing.cell_size, drawing.columns, alphas, colour);
    }
  }
}
