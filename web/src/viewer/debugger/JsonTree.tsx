// A JSON value as a tree that folds. Its folds go by path, so they outlast the value.
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { clamp, range } from "../../maths";
import { takeKey } from "../keys";

/** Longer lists are shown in runs of this many. */
const RUN = 100;
const LONGEST_PREVIEW = 100;

interface Row {
  path: string;
  parent: string;
  depth: number;
  label: string;
  value: unknown;
  /** Undefined if there is nothing to unfold. */
  open?: boolean;
}

interface Child {
  label: string;
  value: unknown;
  /** For a run, the index of its first item in the whole list. */
  start?: number;
}

function childrenOf({ value, start = 0 }: Omit<Child, "label">): Child[] {
  if (typeof value !== "object" || !value) return [];
  if (!Array.isArray(value)) return Object.entries(value).map(([label, value]) => ({ label, value }));
  if (value.length <= RUN) return value.map((value, index) => ({ label: String(start + index), value }));
  return range(Math.ceil(value.length / RUN)).map((run) => {
    const items = value.slice(run * RUN, (run + 1) * RUN);
    return { label: `${run * RUN} … ${run * RUN + items.length - 1}`, value: items, start: run * RUN };
  });
}

function rowsOf(children: Child[], unfolded: ReadonlySet<string>, parent = "", depth = 1): Row[] {
  return children.flatMap((child) => {
    const path = `${parent}/${child.label}`;
    const inner = childrenOf(child);
    const row = { ...child, path, parent, depth, open: inner.length > 0 ? unfolded.has(path) : undefined };
    return row.open ? [row, ...rowsOf(inner, unfolded, path, depth + 1)] : [row];
  });
}

function summaryOf({ value, open }: Row): string {
  const count = Array.isArray(value) && open !== undefined ? `(${value.length}) ` : "";
  if (open === undefined) return JSON.stringify(value);
  return open
    ? count
    : count +
        JSON.stringify(value)
          .slice(0, LONGEST_PREVIEW)
          .replace(/"(\w+)":/g, " $1: ")
          .replaceAll("{ ", "{");
}

interface Props {
  label: string;
  value: unknown;
  /** The paths that are open. The tree changes it. */
  unfolded: Set<string>;
}

export function JsonTree({ label, value, unfolded }: Props) {
  const id = useId();
  const tree = useRef<HTMLDivElement>(null);
  const [cursor, setCursor] = useState({ path: "" });
  const rows = rowsOf(childrenOf({ value }), unfolded);
  const index = rows.findIndex(({ path }) => path === cursor.path);
  useLayoutEffect(() => {
    tree.current?.children[index]?.scrollIntoView({ block: "nearest" });
  }, [cursor]);

  const moveTo = (place: number) => setCursor({ path: rows[clamp(place, 0, rows.length - 1)].path });
  const toggle = ({ path, open }: Row) => {
    if (open !== undefined && !unfolded.delete(path)) unfolded.add(path);
    setCursor({ path });
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const row = rows[Math.max(0, index)];
    const effects: Record<string, (() => void) | undefined> = {
      ArrowUp: () => moveTo(index - 1),
      ArrowDown: () => moveTo(index + 1),
      Home: () => moveTo(0),
      End: () => moveTo(rows.length),
      ArrowRight: () => (row.open === false ? toggle(row) : moveTo(index + 1)),
      ArrowLeft: () => (row.open ? toggle(row) : setCursor({ path: row.parent || row.path })),
      Enter: () => toggle(row),
    };
    if (row) takeKey(event, effects);
  };

  return (
    <div
      ref={tree}
      class="tree"
      role="tree"
      aria-label={label}
      aria-activedescendant={index < 0 ? undefined : `${id}-${index}`}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      {rows.map((row, place) => (
        // biome-ignore lint/a11y: the tree holds the focus, and takes the keys
        <div
          key={row.path}
          id={`${id}-${place}`}
          role="treeitem"
          aria-level={row.depth}
          aria-expanded={row.open}
          aria-selected={place === index}
          style={{ "--depth": row.depth }}
          onClick={() => toggle(row)}
        >
          <span class="json-key">{`${row.label}: `}</span>
          <span class={`json-${typeof row.value}`}>{summaryOf(row)}</span>
        </div>
      ))}
    </div>
  );
}
