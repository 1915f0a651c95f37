import { clamp } from "../maths";
import type { Connection } from "../stream/connection";
import type { Recording } from "../stream/recording";

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16, 32];
/** In ticks. Under one, so that the first frame after a tick already shows some of it. */
const LONGEST_PROMPT_LAG = 0.9;

/**
 * The moment on show, in ticks. In a live match it trails the server, and pausing and speed are the
 * server's. After a seek it runs on its own, as in a replay, until it catches up.
 */
export class Playhead {
  time: number;
  /** Seconds of the epilogue that have passed. */
  overtime = 0;
  private behind: boolean;
  private ownPause = false;
  private ownSpeed = 1;
  private sought = false;

  constructor(
    private readonly recording: Recording,
    private readonly connection: Connection | undefined,
    /** With `prompt` it stays between the two newest ticks. See `Game` for `epilogue`. */
    private readonly style: { prompt: boolean; epilogue: number },
  ) {
    this.time = recording.first;
    this.behind = !connection;
  }

  /** Whether the match is still being played. */
  get ongoing(): boolean {
    return !!this.connection && !this.recording.end;
  }

  get live(): boolean {
    return this.ongoing && !this.behind;
  }

  get finished(): boolean {
    return !this.ongoing && this.time >= this.recording.last;
  }

  /** Whether it came to the end by playing, rather than by a seek. */
  get playedOut(): boolean {
    return this.finished && !this.sought && this.overtime >= this.epilogue;
  }

  private get epilogue(): number {
    return this.recording.end?.result.end === "unfinished" ? 0 : this.style.epilogue;
  }

  get paused(): boolean {
    return this.live ? !!this.connection?.status.paused : this.ownPause || this.finished;
  }

  set paused(paused: boolean) {
    if (this.finished && !paused) this.seek(0);
    if (this.ongoing) this.connection?.send({ type: "pause", paused });
    this.ownPause = paused;
  }

  get speed(): number {
    return this.ownSpeed;
  }

  set speed(speed: number) {
    if (this.ongoing) this.connection?.send({ type: "speed", speed });
    this.ownSpeed = speed;
  }

  seek(time: number): void {
    if (this.live) this.ownPause = this.paused;
    this.behind = true;
    this.sought = true;
    this.overtime = 0;
    this.time = clamp(time, this.recording.first, this.recording.last);
  }

  step(ticks: number): void {
    this.stopAt(Math.round(this.time) + ticks);
  }

  stopAt(time: number): void {
    this.seek(time);
    this.paused = true;
  }

  catchUp(): void {
    this.behind = false;
    this.sought = false;
    this.time = this.recording.last;
  }

  advance(seconds: number): void {
    const { last, ticksPerSecond } = this.recording;
    if (this.ongoing) this.ownSpeed = this.connection?.status.speed ?? 1;
    const rate = ticksPerSecond * this.ownSpeed;
    if (this.finished && !this.sought) this.overtime = Math.min(this.epilogue, this.overtime + seconds);
    if (this.behind) {
      if (this.ownPause) return;
      if (this.time < last) this.sought = false;
      this.time = Math.min(last, this.time + seconds * rate);
      if (this.ongoing && this.time === last) this.catchUp();
      return;
    }
    if (this.style.prompt) {
      this.time = clamp(this.time + seconds * rate, last - LONGEST_PROMPT_LAG, last);
      return;
    }
    // Ticks arrive unevenly. Running a little fast or slow keeps about one in hand, without jerks.
    const lag = last - this.time;
    const wanted = Math.max(1, 0.05 * rate);
    const haste = clamp(1 + (0.3 * (lag - wanted)) / wanted, 0.7, 3);
    const astray = lag > wanted + rate || !this.connection?.running;
    this.time = astray ? last : Math.min(last, this.time + seconds * rate * haste);
  }
}
