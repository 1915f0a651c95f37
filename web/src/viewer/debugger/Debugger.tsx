import { useLayoutEffect, useRef } from "preact/hooks";
import { counted } from "../../text";
import { IconButton } from "../../ui/Icon";
import { takeKey } from "../keys";
import type { Viewer } from "../viewer";
import { Inspector } from "./Inspector";
import { Log } from "./Log";

/** The inspector and the log, beside the stage. */
export function Debugger({ viewer, replay }: { viewer: Viewer; replay?: string }) {
  const panel = useRef<HTMLElement>(null);
  const { faults, entries } = viewer.recording.journal;
  useLayoutEffect(() => {
    if (!viewer.wantsSearch) return;
    viewer.wantsSearch = false;
    const search = panel.current?.querySelector<HTMLInputElement>("[type=search]");
    search?.focus();
    search?.select();
  });
  const giveKeysBack = () => (document.activeElement as HTMLElement | null)?.blur();
  return (
    <aside
      ref={panel}
      class={entries.length > 0 ? "debugger" : "debugger quiet"}
      aria-label="Debugger"
      onKeyDown={(event) => takeKey(event, { Escape: giveKeysBack })}
      onClick={({ detail, target }) => detail > 0 && (target as Element).closest("button") && giveKeysBack()}
    >
      <header class="row">
        <IconButton icon="stepBack" label="One turn back ( [ )" onClick={() => viewer.stepTurns(-1)} />
        <IconButton icon="stepOn" label="One turn on ( ] )" onClick={() => viewer.stepTurns(1)} />
        <span class="grow" />
        <small>{faults.length > 0 ? counted(faults.length, "fault") : "No faults"}</small>
        <IconButton
          icon="back"
          label="Previous fault (Shift+F)"
          disabled={!viewer.nextFault(-1)}
          onClick={() => viewer.showFault(-1)}
        />
        <IconButton
          icon="on"
          label="Next fault (F)"
          disabled={!viewer.nextFault(1)}
          onClick={() => viewer.showFault(1)}
        />
        <IconButton icon="close" label="Close the debugger (I)" onClick={() => viewer.debug(false)} />
      </header>
      <Inspector viewer={viewer} replay={replay} />
      <Log viewer={viewer} />
    </aside>
  );
}
