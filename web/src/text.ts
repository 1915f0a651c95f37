/** `time_limit` as "time limit". */
export const spaced = (name: string) => name.replace(/[_-]/g, " ");

/** `time_limit` as "Time limit". */
export const titled = (name: string) => spaced(name).replace(/^./, (first) => first.toUpperCase());

export const counted = (count: number, noun: string, plural = `${noun}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;

export const rounded = (value: number) => String(Math.round(value * 100) / 100);
export const percent = (share: number) => `${Math.round(share * 100)}%`;

/** Minutes and seconds, as in 2:05 or 2:05.3. */
export function clock(seconds: number, decimals = 0): string {
  const scale = 10 ** decimals;
  const whole = Math.floor(seconds * scale + 1e-6) / scale;
  const rest = (whole % 60).toFixed(decimals).padStart(decimals ? decimals + 3 : 2, "0");
  return `${Math.floor(whole / 60)}:${rest}`;
}

/** Of seconds since 1970. */
export const dateOf = (seconds: number) =>
  new Date(1000 * seconds).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));
