import type { ComponentChildren } from "preact";
import { fixed } from "../reports/parts/numbers";
import { address } from "../routes";
import { rounded } from "../text";
import type { Entry, Upload } from "./api";

const DAY_AND_TIME = { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" } as const;

/** In the reader's time zone. */
export function When({ time, full }: { time: number; full?: boolean }) {
  const date = new Date(1000 * time);
  const more = full ? ({ weekday: "short", year: "numeric", timeZoneName: "short" } as const) : {};
  return (
    <time
      dateTime={date.toISOString()}
      title={date.toLocaleString([], { dateStyle: "full", timeStyle: "long" })}
    >
      {date.toLocaleString([], { ...DAY_AND_TIME, ...more })}
    </time>
  );
}

export type Tone = "good" | "bad" | "busy" | "plain";

export const Tag = ({ tone, children }: { tone: Tone; children: ComponentChildren }) => (
  <span class={`tag ${tone}`}>{children}</span>
);

export const TONES = { waiting: "busy", works: "good", broken: "bad", skipped: "plain" } as const;

export function UploadTags({ trial, playing, late }: Upload) {
  return (
    <>
      <Tag tone={TONES[trial]}>{playing ? "playing" : trial}</Tag> {late && <Tag tone="busy">late</Tag>}
    </>
  );
}

export const markOf = ({ mark }: Entry) => (mark === null ? fixed(null) : rounded(mark));

export const firstLine = (text: string) => text.split("\n")[0];

/** The viewer opens in this tab, since no other has the token. */
export function Watch({
  match,
  label,
  children = "Watch",
}: {
  match: number;
  label?: string;
  children?: string;
}) {
  return (
    <button
      type="button"
      aria-label={label}
      onClick={() => location.assign(`watch${address("replay", match)}`)}
    >
      {children}
    </button>
  );
}
