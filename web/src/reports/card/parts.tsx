import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { Finding } from "./types";

const kindNames: Record<Finding["kind"], string> = {
  fault: "Fault",
  weakness: "Weakness",
  strength: "Strength",
  neutral: "Not shown",
};

/** An item of a list of the class `findings`. */
export function FindingItem({ kind, children }: { kind: Finding["kind"]; children: ComponentChildren }) {
  return (
    <li class={kind}>
      <b>{kindNames[kind]}</b>
      <div>{children}</div>
    </li>
  );
}

/** Opens the page of a replay that is held within this one. */
export function Watch({ page }: { page: string }) {
  const address = useMemo(() => URL.createObjectURL(new Blob([page], { type: "text/html" })), [page]);
  return (
    <p class="screen-only">
      <a class="watch" href={address} target="_blank" rel="noopener">
        Watch this match
      </a>
    </p>
  );
}
