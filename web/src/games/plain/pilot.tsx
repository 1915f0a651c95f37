// Lets a person play a game that has no controls of its own, from its declared actions and queries.
import { bearing, clamp, type Vec3 } from "../../maths";
import type { Action } from "../../stream/types";
import type { Cockpit, Control, Fact, Game, Pilot, View } from "../game";
import { Orders } from "./Orders";
import { choicesOf, Order } from "./order";
import { factsOf, membersOf, phraseOf, playersOf, positionOf } from "./reading";

/** The game's overlays take the first of these. */
const KEYS = "1234567890RTYUIOPFGHJL";
const STEERING = ["KeyW", "KeyA", "KeyS", "KeyD", "ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight"];

/** Each press joins a queue, from which each turn takes one order. */
export class PlainPilot implements Pilot {
  readonly orders: Order[];
  readonly clicked?: Order;
  readonly steered?: Order;
  readonly waiting: Action[] = [];
  onChange = () => {};
  /** The tick that starts the last turn for which an order was sent. */
  private lastTurn = -1;
  /** While the steering keys are down: when they start to repeat, in the page's milliseconds. */
  private repeatsFrom?: number;
  private target?: { at: Vec3; tick: number };

  constructor(private readonly cockpit: Cockpit) {
    const { actions = [], queries = [] } = cockpit.recording.header.declared ?? {};
    const keys = [...KEYS.slice(cockpit.game.overlays?.length)];
    const given = actions.flatMap((action) =>
      (choicesOf(action) ?? [undefined]).map((choice) => new Order("do", action, keys.shift(), choice)),
    );
    this.orders = [...given, ...queries.map((query) => new Order("ask", query, keys.shift()))];
    this.clicked = given.find(({ place }) => place !== undefined);
    this.steered = given.find((order) => order.bearing);
  }

  decide(): Action[] {
    const { input, recording } = this.cockpit;
    for (const order of this.orders) {
      if (input.wasPressed(`Digit${order.key}`, `Key${order.key}`)) this.giveAtCursor(order);
    }
    if (this.clicked && input.wasPressed("Mouse")) this.giveAtCursor(this.clicked);
    if (input.wasPressed("Backspace")) this.waiting.length = 0;
    const { ticks_per_turn } = recording.header.layout;
    const turn = Math.ceil(recording.last / ticks_per_turn) * ticks_per_turn;
    if (this.steered) this.steer(this.steered, turn > this.lastTurn);
    if (turn <= this.lastTurn || this.waiting.length === 0) return [];
    this.lastTurn = turn;
    return this.waiting.splice(0, 1);
  }

  /** Gives or asks it. If a required field is empty, opens its form and returns false. */
  give(order: Order, point?: Vec3, course?: number): boolean {
    const json = order.filled(point, course);
    if (!json) order.show();
    else if (order.tag === "do") this.waiting.push(json as Action);
    else void this.ask(order, json);
    this.onChange();
    return !!json;
  }

  draw({ decals, since }: View): void {
    if (!this.target) return;
    const fade = clamp(1 - since(this.target.tick) / 3);
    decals.ring(this.target.at, 0.5 + 0.5 * fade, 0.15, 0xffffff, fade);
  }

  gauges(): Fact[] {
    const { header, last } = this.cockpit.recording;
    const own = factsOf(header, "frame.players", this.me, "seat", "absent", "position", "facing");
    const { frame, observation } = this.cockpit.recording.at(last);
    const inLegend = new Map(factsOf(header, "frame", frame));
    const seen = factsOf(header, "observation", observation, "seat").filter(
      ([label, text]) => inLegend.get(label) !== text,
    );
    return [...new Map([...own, ...seen])];
  }

  controls(): Control[] {
    return this.orders.flatMap((order): Control[] => {
      const keys = [order === this.steered && "W A S D", order === this.clicked && "Click", order.key];
      const best = keys.find(Boolean);
      return best ? [[best, order.title]] : [];
    });
  }

  advice = () =>
    this.me?.absent === true || this.me?.position === null ? "You are out of play." : undefined;
  panel = () => <Orders pilot={this} act={() => this.cockpit.act()} />;

  private get me() {
    const { recording, seat } = this.cockpit;
    return playersOf(recording.at(recording.last).frame, recording.header).get(seat);
  }

  private giveAtCursor(order: Order): void {
    const { land, recording } = this.cockpit;
    const [cursor, from] = [this.cockpit.cursor(), positionOf(this.me, land)];
    const at = cursor && land.surface(land.within(cursor));
    const given = this.give(order, at, at && from && bearing(from, at));
    if (given && at && order.place !== undefined) this.target = { at, tick: recording.last };
  }

  /** A tap is one order. Keys that stay down fill each turn that is `free`, and letting go gives `stop`. */
  private steer(order: Order, free: boolean): void {
    const { input, recording } = this.cockpit;
    const course = this.cockpit.course();
    if (course === undefined) {
      const stop = this.orders.find(({ title }) => title === "Stop");
      if (stop && this.repeatsFrom !== undefined) this.give(stop);
      this.repeatsFrom = undefined;
    } else if (input.wasPressed(...STEERING)) {
      const delay = clamp(
        (1000 * recording.header.layout.ticks_per_turn) / recording.ticksPerSecond,
        200,
        400,
      );
      this.repeatsFrom = performance.now() + delay;
      // In a slow game, the next tick would come too late to fill its turn.
      setTimeout(() => this.cockpit.act(), delay + 10);
      this.give(order, undefined, course);
    } else if (free && this.waiting.length === 0 && performance.now() >= (this.repeatsFrom ?? Infinity)) {
      this.give(order, undefined, course);
    }
  }

  private async ask(order: Order, query: object): Promise<void> {
    const answer = await this.cockpit.ask(query);
    const { answer: kind, ...fields } = membersOf(answer);
    const facts = factsOf(this.cockpit.recording.header, `answer.${kind}`, fields);
    const whole = facts.length === Object.keys(fields).length;
    order.answer = answer === undefined ? "No answer came" : whole ? phraseOf(facts) : JSON.stringify(fields);
    this.onChange();
  }
}

export const plainPlay: Game["play"] = {
  controls: [],
  prompt: true,
  byTurn: true,
  pilot: (cockpit) => new PlainPilot(cockpit),
};
