import { type ComponentType, render } from "preact";
import { BalanceReport } from "./balance/BalanceReport";

/** By the kind that the program names. Each takes the report's `data`. */
const kinds: Record<string, ComponentType<{ data: never }>> = { balance: BalanceReport };

const { kind, data } = JSON.parse(document.getElementById("report")?.textContent ?? "");
const Report = kinds[kind];
render(<Report data={data as never} />, document.getElementById("app") as HTMLElement);
