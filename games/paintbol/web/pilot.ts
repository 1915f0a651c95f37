import {
  bearing,
  type Cockpit,
  type Control,
  type Fact,
  least,
  type Pilot,
  percent,
  raised,
  turnBetween,
  type Vec3,
  type View,
  Walker,
} from "holmgang";
import { Command } from "./Command";
import { DANGER } from "./effects";
import {
  type Action,
  type Answer,
  type BodyPart,
  HEIGHTS,
  type HitChance,
  isTeamMode,
  MOST_MESSAGE_ITEMS,
  type Observation,
  type PaintBol,
  type Query,
  type SeenPlayer,
  type Throw,
  teamOf,
} from "./shapes";

export const CONTROLS: Control[] = [
  ["W A S D", "Walk"],
  ["Shift", "Run (louder)"],
  ["C", "Crouch or stand"],
  ["Mouse", "Look and aim"],
  ["Click", "Shoot"],
  ["1 2 3", "Head, chest, legs"],
  ["F", "Strike up close"],
  ["G", "Grenade (hold to aim)"],
  ["T", "Tell what you see"],
];

const AIM_WITHIN_PIXELS = 220;
const TALK_RANGE = 40;
const PART_KEYS: Record<BodyPart, string> = { head: "Digit1", chest: "Digit2", legs: "Digit3" };

export class PaintBolPilot implements Pilot<PaintBol> {
  private readonly walker: Walker;
  /** In the team modes. */
  private readonly command?: Command;
  private crouched: boolean;
  private part: BodyPart = "chest";
  private windingUp = false;
  private released = false;
  /** The engine's latest answer for the point under the cursor. */
  private lob?: Throw;
  private odds?: HitChance & { target: number };
  private asking = false;
  private hint = { text: "", until: 0 };

  constructor(private readonly cockpit: Cockpit<PaintBol>) {
    this.walker = new Walker(cockpit.land);
    if (isTeamMode(cockpit.recording)) this.command = new Command(cockpit, (text) => this.say(text));
    this.crouched = this.senses.me.stance === "crouched";
  }

  decide(): Action[] {
    const { input } = this.cockpit;
    const { words, deed } = this.command?.decide() ?? {};
    if (this.senses.me.status !== "playing") {
      this.walker.forget();
      this.windingUp = this.released = false;
      return [];
    }
    if (input.wasPressed("KeyC")) this.crouched = !this.crouched;
    for (const [part, key] of Object.entries(PART_KEYS))
      if (input.wasPressed(key)) this.part = part as BodyPart;
    if (deed?.do === "take_command") {
      this.walker.forget();
      return [{ do: "stop" }, deed];
    }
    const target = this.target();
    if (target) this.askOdds(target);
    const move = this.move();
    return [move, this.aim(target, move), deed ?? this.attack(target), words ?? this.talk()].filter(
      (action) => !!action,
    );
  }

  controls(): Control[] {
    return this.command?.controls() ?? [];
  }

  panel() {
    return this.command?.panel();
  }

  draw(view: View<PaintBol>): void {
    const { overlay, decals, actors } = view;
    this.command?.draw(view);
    const { me } = this.senses;
    const target = me.aiming && actors.get(me.aiming.target);
    if (target) {
      const stance = this.senses.players.find(({ id }) => id === target.seat)?.stance ?? "standing";
      const at = raised(target.position, HEIGHTS[stance][this.part]);
      const odds = this.odds?.target === target.seat ? this.odds : undefined;
      const colour = !odds?.clear
        ? 0xd0d6dd
        : odds.chance > 0.6
          ? 0x7dff9a
          : odds.chance > 0.3
            ? 0xffe27a
            : 0xff9a62;
      overlay.circle(at, 26 - 14 * (odds?.chance ?? 0), colour, { alpha: me.cooldown > 0 ? 0.45 : 1 });
      const text = odds && (odds.clear ? `${percent(odds.chance)} to hit` : "no clear line");
      if (text) overlay.label(at, text, { colour, size: 14, lift: -40, pinned: true });
    }
    const flight = this.windingUp ? this.flight() : [];
    const landing = flight.at(-1);
    if (!landing) return;
    overlay.line(flight, DANGER, { width: 3, dashed: true });
    decals.ring(landing, this.rules.grenade_radius, 0.2, DANGER, 0.9);
  }

  gauges(): Fact[] {
    const { me } = this.senses;
    const pips = (pip: string, count: number) =>
      count > 0 && count <= 6 ? pip.repeat(count) : String(count);
    const cover = me.shielded ? "shielded" : me.concealed ? "concealed" : "exposed";
    return [
      this.command ? ["You are", cover] : ["Lives", pips("♥", me.lives)],
      ["Grenades", pips("●", me.grenades)],
      ["Marker", me.cooldown > 0 ? "reloading" : "ready"],
      ["Aim at", this.part],
      ["Stance", me.stance],
    ];
  }

  advice(): string | undefined {
    const { recording } = this.cockpit;
    const { status, carries_flag } = this.senses.me;
    if (status === "out") return "That was your last life.";
    if (status === "disabled")
      return `You were hit! You will reappear ${this.command ? "at your base" : "somewhere else"} in a moment.`;
    if (recording.last < this.hint.until) return this.hint.text;
    return carries_flag ? "You have the flag! Bring it to your own stand. You cannot attack." : undefined;
  }

  private get senses(): Observation {
    const { recording } = this.cockpit;
    return recording.at(recording.last).observation as Observation;
  }

  private get rules() {
    return this.cockpit.recording.header.rules;
  }

  private ask(query: Query) {
    return this.cockpit.ask(query) as Promise<Answer | undefined>;
  }

  private say(text: string): undefined {
    const { recording } = this.cockpit;
    this.hint = { text, until: recording.last + 2.5 * recording.ticksPerSecond };
  }

  private target(): SeenPlayer | undefined {
    const { recording, seat } = this.cockpit;
    const enemies = this.senses.players.filter(({ team }) => team !== teamOf(recording, seat));
    return least(
      enemies,
      ({ position }) => this.cockpit.pixelsFromCursor(raised(position, 1)),
      AIM_WITHIN_PIXELS,
    );
  }

  private askOdds({ id }: SeenPlayer): void {
    if (this.asking) return;
    this.asking = true;
    void this.ask({ ask: "hit_chance", target: id, part: this.part }).then((odds) => {
      this.odds = odds?.answer === "hit_chance" ? { ...odds, target: id } : undefined;
      this.asking = false;
    });
  }

  private move(): Action | undefined {
    const { me } = this.senses;
    const course = this.cockpit.course();
    const running = course !== undefined && this.cockpit.input.isHeld("ShiftLeft", "ShiftRight");
    if (running) this.crouched = false;
    const mode = running ? "run" : this.crouched ? "crouch" : "walk";
    const step = this.walker.step(me.position, me.moving, course, this.rules[`${mode}_speed`], { mode });
    if (step || this.crouched === (me.stance === "crouched")) return step;
    return { do: this.crouched ? "crouch" : "stand" };
  }

  private aim(target: SeenPlayer | undefined, move?: Action): Action | undefined {
    const { me } = this.senses;
    if (target) {
      const unchanged = me.aiming?.target === target.id && me.aiming.part === this.part;
      return unchanged ? undefined : { do: "aim", target: target.id, part: this.part };
    }
    if (me.aiming) return { do: "stop_aiming" };
    const cursor = this.cockpit.cursor();
    if (!cursor || me.moving || move?.do === "move_to") return undefined;
    const direction = bearing(me.position, cursor);
    return Math.abs(turnBetween(me.facing, direction)) > 2 ? { do: "look", direction } : undefined;
  }

  private attack(target?: SeenPlayer): Action | undefined {
    const { input } = this.cockpit;
    const { me } = this.senses;
    const released = (this.windingUp || input.wasPressed("KeyG")) && !input.isHeld("KeyG");
    this.windingUp = input.isHeld("KeyG") && me.grenades > 0;
    const cursor = this.cockpit.cursor();
    if (released && me.grenades === 0) return this.say("You have no grenades left.");
    if (released && !cursor) return this.say("Point at where the grenade should land.");
    this.released ||= released;
    if (this.released && this.lob) {
      const { direction, angle, force } = this.lob;
      this.released = false;
      this.lob = undefined;
      return { do: "throw_grenade", direction, angle, force };
    }
    if (cursor && (this.windingUp || this.released)) {
      void this.ask({ ask: "throw", at: cursor }).then((lob) => {
        if (lob?.answer === "throw" && (this.windingUp || this.released)) this.lob = lob;
      });
    } else {
      this.lob = undefined;
      this.released = false;
    }
    if (me.cooldown > 0) return undefined;
    if (input.wasPressed("KeyF")) return { do: "melee" };
    if (target && (input.wasPressed("Mouse") || input.isHeld("Mouse"))) return { do: "shoot" };
    return input.wasPressed("Mouse") ? this.say("To shoot, point at an enemy that you can see.") : undefined;
  }

  private talk(): Action | undefined {
    if (!this.cockpit.input.wasPressed("KeyT")) return undefined;
    if (!this.rules.talk) return this.say("Talk is switched off in this match.");
    const { players, sites = [], flags = [], noises } = this.senses;
    const reach = Math.min(this.command ? Infinity : TALK_RANGE, this.rules.talk_range);
    this.say(`You told everyone within ${reach} m what you see and hear, enemies too.`);
    return {
      do: "communicate",
      range: reach,
      information: [...players, ...sites, ...flags, ...noises].slice(0, MOST_MESSAGE_ITEMS),
    };
  }

  /** Where a grenade thrown now would fly, if no object stopped it. */
  private flight(): Vec3[] {
    const points = this.lob?.flight ?? [];
    const landing = points.findIndex(({ x, y, z }) => y < this.cockpit.land.heightAt(x, z));
    return landing < 0 ? points : points.slice(0, landing + 1);
  }
}
