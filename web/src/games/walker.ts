import { ahead, distance, type Point, turnBetween } from "../maths";
import type { Land } from "../scene/land";

/** Seconds of travel to the point that is ordered. A further one would invite long detours. */
const LOOK_AHEAD = 0.8;

/** Turns held keys into `move_to` and `stop`. It orders only when it must, or they would queue. */
export class Walker {
  private order?: { course: number; speed: number; goal: Point };

  constructor(private readonly land: Land) {}

  /** `moving` is whether the player still has a destination. `extra` holds more fields of `move_to`. */
  step(
    from: Point,
    moving: boolean,
    course: number | undefined,
    speed: number,
    extra = {},
  ): { do: "stop" } | ({ do: "move_to" } & Point) | undefined {
    const { order } = this;
    if (course === undefined) {
      this.order = undefined;
      return order && { do: "stop" };
    }
    const reach = Math.max(2, speed * LOOK_AHEAD);
    const unchanged = order?.speed === speed && Math.abs(turnBetween(order.course, course)) < 3;
    if (moving && unchanged && Math.abs(distance(from, order.goal) - reach) < 0.3 * reach) return undefined;
    this.order = { course, speed, goal: this.land.within(ahead(from, course, reach)) };
    return { do: "move_to", ...this.order.goal, ...extra };
  }

  /** Call when another order has replaced this one's. */
  forget(): void {
    this.order = undefined;
  }
}
