import type { Box } from "../../scene/layout";

/** A dialog is left out, since it comes and goes over a scene that should stay as it is. */
const PANELS = ":is(.panel, .choice, .problem, .feed button):not(dialog, dialog *, .panel *)";

/** Where the panels of the match's screen lie, in pixels of its canvas. */
export function panelsOver(canvas: HTMLElement): Box[] {
  const { x, y } = canvas.getBoundingClientRect();
  return [...(canvas.closest(".match")?.querySelectorAll(PANELS) ?? [])]
    .map((panel) => panel.getBoundingClientRect())
    .filter(({ width }) => width > 0)
    .map(({ left, top, right, bottom }) => ({
      left: left - x,
      top: top - y,
      right: right - x,
      bottom: bottom - y,
    }));
}
