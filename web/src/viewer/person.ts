import { Raycaster, Vector2 } from "three";
import type { Cockpit, Game, Pilot } from "../games/game";
import type { Vec3 } from "../maths";
import type { Connection } from "../stream/connection";
import type { ReplyLine, Seat } from "../stream/types";
import type { Viewer } from "./viewer";

const REFUSAL_MILLISECONDS = 2500;
const ANSWER_MILLISECONDS = 2000;
/** To see oneself fall, before a dialog covers it. */
const SECONDS_BEFORE_RETIRING = 1;

/** A person in a seat: joins the game's pilot to the keyboard, the mouse and the server. */
export class Person implements Cockpit {
  private readonly ownPilot?: Pilot;
  private readonly questions = new Map<number, (answer: unknown) => void>();
  private asked = 0;
  private decided = { tick: -1, at: 0 };
  private refusal = { text: "", until: 0 };

  constructor(
    private readonly viewer: Viewer,
    private readonly connection: Connection,
    readonly seat: Seat,
    readonly game: Game,
  ) {
    this.ownPilot = game.play?.pilot(this);
    connection.onLines = () => this.decide();
    connection.onReply = (line) => this.take(line);
  }

  get recording() {
    return this.viewer.recording;
  }

  get land() {
    return this.viewer.world.land;
  }

  get input() {
    return this.viewer.input;
  }

  /** None once they have retired, since the stream then holds a teammate's senses. */
  get pilot(): Pilot | undefined {
    return this.retired ? undefined : this.ownPilot;
  }

  /** Whether they have left the play for good. */
  get retired(): boolean {
    // A tick may come before the status that explains it.
    return (
      !!this.connection.status.person?.retired || this.recording.at(this.recording.last).watched !== undefined
    );
  }

  /** While their seat is out of play. */
  get mayRetire(): boolean {
    return this.connection.status.person?.active === false && !this.retired;
  }

  get skipping(): boolean {
    return !!this.connection.status.person?.skipping;
  }

  get hasTeam(): boolean {
    const { team_of_seat } = this.recording.header.layout;
    return team_of_seat.some((team, seat) => team === team_of_seat[this.seat] && seat !== this.seat);
  }

  /** The other people for whom the match waits. */
  get awaited(): Seat[] {
    const { absent, pausing } = this.connection.status;
    return this.recording.header.people.filter(
      (seat) => seat !== this.seat && (absent.includes(seat) || pausing.includes(seat)),
    );
  }

  get advice(): string | undefined {
    if (this.skipping) return "Playing the rest at full speed…";
    if (this.retired) {
      const { followed } = this.viewer.display;
      if (followed === this.seat) return "You are out.";
      const actor = this.viewer.moment.actors.get(followed);
      return actor && !actor.absent
        ? `You are out, and see what seat ${followed} sees.`
        : `Seat ${followed} is off the field for a moment. Tab goes to the next.`;
    }
    if (this.mayRetire && !this.isOut(this.recording.last))
      return `${this.pilot?.advice() ?? "You are out of play."} To stop playing and watch, press Esc.`;
    return this.pilot?.advice() ?? (performance.now() < this.refusal.until ? this.refusal.text : undefined);
  }

  course(): number | undefined {
    const steering = this.input.steering(true);
    return steering === undefined ? undefined : this.viewer.cameras.orbit.goal.heading + steering;
  }

  cursor(): Vec3 | undefined {
    const { pointer } = this.input;
    if (!pointer) return undefined;
    const { size, camera } = this.viewer.stage;
    const caster = new Raycaster();
    caster.setFromCamera(
      new Vector2((2 * pointer.x) / size.width - 1, 1 - (2 * pointer.y) / size.height),
      camera,
    );
    return this.land.hit(caster.ray);
  }

  pixelsFromCursor(point: Vec3): number {
    const [pixel, pointer] = [this.viewer.overlay.pin(point), this.input.pointer];
    return pointer ? Math.hypot(pixel.x - pointer.x, pixel.y - pointer.y) : Infinity;
  }

  /** Gives undefined if no answer comes, as when the connection is lost. */
  ask(query: object): Promise<unknown> {
    const id = this.asked++;
    this.connection.send({ type: "query", id, query });
    return new Promise((resolve) => {
      this.questions.set(id, resolve);
      setTimeout(resolve, ANSWER_MILLISECONDS);
    }).finally(() => this.questions.delete(id));
  }

  /** Sends what the pilot decides now, for the next tick. */
  act(): void {
    const by_turn = this.game.play?.byTurn;
    // An order for a turn keeps, so one given just before the match goes on is not lost.
    const actions = this.connection.running || by_turn ? (this.pilot?.decide() ?? []) : [];
    this.input.forgetPresses();
    if (actions.length > 0) this.connection.send({ type: "act", actions, by_turn });
  }

  retire(): void {
    this.connection.send({ type: "retire" });
  }

  /** By the game's view, which alone knows that it is for good. */
  private isOut(time: number): boolean {
    const actors = this.game.actors(this.recording.at(time).frame, this.recording);
    return actors.some(({ seat, out }) => out && seat === this.seat);
  }

  /** Ticks that piled up behind a slow frame share one decision, or actions would queue and lag. */
  private decide(): void {
    const { last, ticksPerSecond } = this.recording;
    if (this.mayRetire && this.isOut(last - SECONDS_BEFORE_RETIRING * ticksPerSecond)) this.retire();
    const now = performance.now();
    if (last === this.decided.tick || now - this.decided.at < 600 / ticksPerSecond) return;
    this.decided = { tick: last, at: now };
    this.act();
  }

  private take(line: ReplyLine): void {
    const routine = this.viewer.game.play?.routine ?? [];
    if (line.type === "answer") {
      this.questions.get(line.id)?.(line.answer);
    } else if (!routine.includes(typeof line.action === "string" ? line.action : (line.action?.do ?? ""))) {
      this.refusal = { text: `Refused: ${line.reason}.`, until: performance.now() + REFUSAL_MILLISECONDS };
    }
  }
}
