import { type ComponentType, render } from "preact";

/** By the kind that the program names. Each takes the report's `data`. */
const kinds: Record<string, ComponentType<{ data: never }>> = {};

const { kind, data } = JSON.parse(document.getElementById("report")?.textContent ?? "");
const Report = kinds[kind];
render(<Report data={data as never} />, document.getElementById("app") as HTMLElement);
