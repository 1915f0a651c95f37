import { api, openSocket } from "../api";
import { RequestError } from "../request";
import { linesOf } from "./load";
import { Recording } from "./recording";
import type { Line, ReplyLine, Request, Seat, StatusLine } from "./types";

/** A match as it is played. Reconnects by itself, and keeps the same recording when it does. */
export class Connection {
  recording?: Recording;
  status: StatusLine = {
    type: "status",
    paused: false,
    speed: 1,
    absent: [],
    pausing: [],
    person: null,
    checkpoint: null,
    crashes: [],
  };
  /** The latest of a type that only the game knows. */
  message?: { type: string };
  /** True while it tries to connect again. */
  lost = false;
  /** Why it has given up. */
  failure?: string;
  /** Called after each batch of lines. */
  onLines = () => {};
  onReply = (_line: ReplyLine) => {};

  private socket?: WebSocket;
  private retry?: number;
  private attempts = 0;
  private closed = false;

  /** `onChange` is called when the recording begins or ends, or `status`, `message`, `lost` or `failure` changes. */
  constructor(
    readonly id: string,
    private readonly seat: Seat | undefined,
    private readonly onChange: () => void,
  ) {
    this.open();
  }

  /** Whether ticks are to be expected. */
  get running(): boolean {
    const { paused, absent } = this.status;
    return !paused && absent.length === 0 && !this.lost && !this.failure && !this.recording?.end;
  }

  send(request: Request): void {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(request));
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.retry);
    this.socket?.close();
  }

  private open(): void {
    const query: Record<string, string> = this.seat === undefined ? {} : { seat: String(this.seat) };
    this.socket = openSocket(`matches/${encodeURIComponent(this.id)}`, query);
    this.socket.onmessage = ({ data }) => {
      for (const line of linesOf(data)) this.take(line);
      this.onLines();
    };
    this.socket.onclose = () => {
      if (!this.closed && !this.failure && !this.recording?.end) void this.recover();
    };
  }

  private take(line: Line): void {
    switch (line.type) {
      case "header":
        this.recording ??= new Recording(line);
        [this.lost, this.attempts] = [false, 0];
        break;
      case "tick":
        this.recording?.add(line);
        if (this.recording?.first !== this.recording?.last) return;
        break;
      case "end":
        if (this.recording) this.recording.end = line;
        break;
      case "status":
        this.status = line;
        break;
      case "error":
        this.failure = line.message;
        break;
      case "refused":
      case "answer":
        this.onReply(line);
        return;
      default:
        this.message = line;
    }
    this.onChange();
  }

  /** A browser hides why a socket was refused, so the catalogue is asked whether trying again can help. */
  private async recover(): Promise<void> {
    this.lost = true;
    this.onChange();
    try {
      const { matches } = await api.catalogue();
      if (this.attempts > 0 && !matches.some(({ id }) => id === this.id)) {
        this.failure = "This match is no longer being played. Look for its replay in the menu.";
      }
    } catch (error) {
      if (error instanceof RequestError && error.status !== 0) this.failure = error.message;
    }
    if (this.closed) return;
    if (this.failure) this.onChange();
    else this.retry = setTimeout(() => this.open(), Math.min(4000, 250 * 2 ** this.attempts++));
  }
}
