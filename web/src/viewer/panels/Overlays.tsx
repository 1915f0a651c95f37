import { Fragment } from "preact";
import type { Viewer } from "../viewer";

/** A switch for each of the game's overlays, with its legend while it is on. */
export function Overlays({ viewer }: { viewer: Viewer }) {
  const { game, display } = viewer;
  if (!game.overlays) return null;
  return (
    <section class="panel switches" aria-label="Overlays">
      {game.overlays.map(({ name, title, legend }, index) => {
        const on = display.overlays.includes(name);
        return (
          <Fragment key={name}>
            <label>
              <input type="checkbox" checked={on} onChange={() => viewer.switchOverlay(name)} />
              {title}
              <kbd>{index + 1}</kbd>
            </label>
            {on && <small class="legend-text">{legend}</small>}
          </Fragment>
        );
      })}
    </section>
  );
}
