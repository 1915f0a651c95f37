import {
  type Cockpit,
  type Control,
  distance,
  type Fact,
  least,
  type Pilot,
  type Point,
  raised,
  type View,
  Walker,
} from "holmgang";
import type { Action, Builder, StealTower, Talents } from "./shapes";

export const CONTROLS: Control[] = [
  ["W A S D", "Run"],
  ["Click", "Run to a place"],
  ["H", "Run home"],
  ["Space", "Use a trampoline"],
];

/** A click this near to something means that thing, in metres. */
const SNAP = 2.2;
const TRAMPOLINE_REACH = 2;

export class StealTowerPilot implements Pilot<StealTower> {
  private readonly walker: Walker;
  /** Until this tick the builder is on its way onto a trampoline, and the keys wait. */
  private leapingUntil = 0;
  private goal?: Point;

  constructor(private readonly cockpit: Cockpit<StealTower>) {
    this.walker = new Walker(cockpit.land);
  }

  decide(): Action[] {
    const { input, recording } = this.cockpit;
    const { me, trampoline } = this;
    if (input.wasPressed("Space") && trampoline) {
      this.leapingUntil = recording.last + recording.ticksPerSecond;
      return this.headFor(trampoline.landing);
    }
    if (input.wasPressed("KeyH")) return this.headFor(me.warehouse.position);
    const cursor = input.wasPressed("Mouse") || input.isHeld("Mouse") ? this.cockpit.cursor() : undefined;
    if (cursor) return this.headFor(this.meaningOf(cursor));
    if (me.action === "jump" || recording.last < this.leapingUntil) return [];

    const step = this.walker.step(me.position, !!me.destination, this.cockpit.course(), this.talents.speed);
    if (step) this.goal = undefined;
    return step ? [step] : [];
  }

  draw({ decals, overlay, seconds, colourOf }: View<StealTower>): void {
    const { me } = this;
    if (this.goal && me.destination)
      decals.ring(this.goal, 1.2 + 0.1 * Math.sin(6 * seconds), 0.18, 0xffffff, 0.9);
    overlay.label(raised(me.warehouse.position, 3.2), "Home", {
      plate: 0xffffff,
      colour: colourOf(me.seat),
      size: 13,
      pinned: true,
    });
  }

  gauges(): Fact[] {
    const { me } = this;
    const capacity = this.talents.field_load;
    return [
      ["Tower", `${me.stock} / ${this.cockpit.recording.header.scenery.beams.length}`],
      ["Carrying", me.load > capacity ? String(me.load) : `${me.load} / ${capacity}`],
      ["Class", me.class],
      ["Boost", me.boost > 0 ? `${Math.ceil(me.boost)} s` : "none"],
    ];
  }

  advice(): string | undefined {
    const { me } = this;
    if (me.action === "unload") return "Stay here until the logs are unloaded.";
    if (me.action === "steal") return "Stay here to steal.";
    if (this.trampoline && me.action !== "jump") return "Press Space to jump.";
    return me.load >= this.talents.field_load ? "Your back is full. Take the logs home." : undefined;
  }

  private get me(): Builder {
    const { recording, seat } = this.cockpit;
    return recording.at(recording.last).frame.players[seat];
  }

  private get talents(): Talents {
    const { talents = [] } = this.cockpit.recording.header.scenery;
    return talents[this.cockpit.seat];
  }

  private get trampoline() {
    const { trampolines } = this.cockpit.recording.header.scenery;
    return least(trampolines, ({ position }) => distance(position, this.me.position), TRAMPOLINE_REACH);
  }

  private meaningOf(cursor: Point): Point {
    const { sites, trampolines } = this.cockpit.recording.header.scenery;
    const near = least([...sites, ...trampolines], ({ position }) => distance(position, cursor), SNAP);
    return near?.position ?? cursor;
  }

  private headFor(point: Point): Action[] {
    const goal = this.cockpit.land.within(point);
    const underWay = this.goal && this.me.destination && distance(goal, this.goal) < 1;
    this.walker.forget();
    if (underWay) return [];
    this.goal = goal;
    return [{ do: "move_to", ...goal }];
  }
}
