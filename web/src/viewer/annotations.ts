// What is drawn over every game: name tags, and the agents' own drawings.
import type { View } from "../games/game";
import { raised } from "../maths";
import { spaced } from "../text";
import { inkColour } from "./colours";

/** Beyond this many metres a tag shrinks to the seat's number, unless there are few players. */
const NEAR = 60;
const FEW = 6;
/** From near the ground, tags further than this would only clutter the horizon. */
const FAR = 90;
/** The ground shows through even the darkest shade of a grid, which is 9. */
const ALPHA_FOR_A_SHADE = 0.08;

/** `closeUp` is whether the camera is among the players rather than high above them. */
export function drawTags(view: View, closeUp: boolean): void {
  const { overlay, recording, followed, actors } = view;
  const { states } = recording.at(view.time);
  // A person should learn of everyone whom their player sees, wherever the camera points.
  const pinned = recording.header.seat !== null && !!view.sight;
  const farthestFirst = [...actors.values()]
    .filter(({ absent, seat }) => !absent && seat !== view.inside)
    .map((actor) => ({ ...actor, away: overlay.distanceTo(actor.position) }))
    .filter(({ away }) => !closeUp || away < FAR || recording.header.seat !== null)
    .sort((a, b) => b.away - a.away);
  for (const { seat, position, doing, away } of farthestFirst) {
    const own = seat === followed;
    const state = (view.hiding && !own ? undefined : states?.[seat]) || doing;
    const detailed = state && (own || away < NEAR || recording.header.seats.length <= FEW);
    const tag = detailed ? `${seat} · ${spaced(state)}` : `${seat}`;
    const text = seat === recording.header.seat ? "You" : tag;
    overlay.label(raised(position, 2), text, {
      plate: view.colourOf(seat),
      lift: 13,
      size: own ? 13 : 11,
      pinned,
    });
    view.decals.ring(position, own ? 0.85 : 0.65, own ? 0.16 : 0.1, view.colourOf(seat), 0.9);
  }
}

export function drawDrawings({ recording, followed, time, overlay, decals }: View): void {
  for (const drawing of recording.given("drawings", followed, time)) {
    const colour = inkColour(drawing.colour);
    if (drawing.draw === "point") overlay.circle(drawing.at, 4.5, colour, { filled: true });
    if (drawing.draw === "line") overlay.line([drawing.from, drawing.to], colour);
    if (drawing.draw === "text")
      overlay.label(drawing.at, drawing.text, colour ? { colour } : { plate: colour });
    if (drawing.draw === "grid") {
      const alphas = drawing.shades.map((shade) => shade * ALPHA_FOR_A_SHADE);
      decals.grid(drawing.corner, drawing.cell_size, drawing.columns, alphas, colour);
    }
  }
}
