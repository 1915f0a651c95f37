import { gameNamed } from "../games";
import type { Game, LiveMatch, MatchExtension, Moment, View } from "../games/game";
import { least, type Point, radians, raised, type Vec3 } from "../maths";
import { numberIn } from "../routes";
import { type Input, LEFT_BUTTON } from "../scene/input";
import type { Part } from "../scene/objects";
import { Overlay, type Pixel } from "../scene/overlay";
import { Stage } from "../scene/stage";
import type { World } from "../scene/world";
import type { Connection } from "../stream/connection";
import type { Recording } from "../stream/recording";
import type { JournalEntry, Request, Seat } from "../stream/types";
import { drawDrawings, drawTags } from "./annotations";
import { CAMERAS, type CameraMode, Cameras } from "./cameras";
import { nextFault } from "./debugger/entries";
import { Minimap } from "./minimap";
import { type DisplayOptions, momentAt } from "./moment";
import { panelsOver } from "./panels/boxes";
import { Person } from "./person";
import { Playhead } from "./playhead";

const SECONDS_BETWEEN_PANEL_UPDATES = 0.1;
const SECONDS_WITH_THE_FALLEN = 3;

/** A match on the stage. The panels around it read this, and change it through `change`. */
export class Viewer implements LiveMatch {
  readonly game: Game;
  readonly stage: Stage;
  readonly world: World;
  readonly overlay: Overlay;
  readonly input: Input;
  readonly cameras: Cameras;
  readonly minimap: Minimap;
  readonly playhead: Playhead;
  readonly display: DisplayOptions;
  readonly person?: Person;
  readonly extension?: MatchExtension;
  /** Whether a person plays here through the eyes of their actor. */
  readonly firstPerson: boolean;
  /** Whether the debugger is open. */
  debugging = false;
  /** Set it to have the log's search box take the focus. */
  wantsSearch = false;
  /** The journal's entry that was last gone to. */
  picked?: JournalEntry;
  /** The open paths of the inspector's tree. */
  readonly unfolded = new Set(["/features"]);
  /** Called when the panels should be drawn again. */
  onChange = () => {};
  /** Returns whether it used the key. */
  onKey = (_event: KeyboardEvent) => false;

  private partBatches = 0;
  private shown = { state: "", age: 0 };

  constructor(
    host: HTMLElement,
    readonly recording: Recording,
    readonly connection?: Connection,
  ) {
    const { game, rules, scene, seat, people } = recording.header;
    this.game = gameNamed(game, rules);
    this.extension = connection && this.game.extension?.(recording.header);
    this.stage = new Stage(host);
    this.world = this.stage.show(scene);
    this.overlay = new Overlay(this.stage);
    this.cameras = new Cameras(this.world.land, this.game.camera);
    this.minimap = new Minimap(this.world, (point) => this.lookAt(point));
    this.firstPerson = !!connection && seat !== null && !!this.game.play?.firstPerson;
    const epilogue = this.game.epilogue ?? 0;
    const prompt = this.firstPerson || (seat !== null && !!this.game.play?.prompt);
    this.playhead = new Playhead(recording, connection, { prompt, epilogue });
    // A reader who has the logs of some seats alone owns those.
    const followed = seat ?? people[0] ?? recording.header.logs?.[0] ?? 0;
    this.display = { followed, senses: seat !== null, hiding: false, overlays: [] };
    this.input = this.stage.listen({
      drag: (button, right, down) => {
        if (!this.person || button !== LEFT_BUTTON) this.cameras.drag(button, right, down);
      },
      wheel: (amount) => this.cameras.orbit.zoom(amount),
      click: (pixel) => this.pick(pixel),
      key: (event) => this.switchBy(event) || this.onKey(event),
      change: () => prompt && this.person?.act(),
    });
    if (connection && seat !== null) this.person = new Person(this, connection, seat, this.game);
    if (this.moment.actors.size === 0) this.cameras.mode = "free";
    if (this.firstPerson) this.cameras.mode = "eyes";
    this.stage.run(
      () => this.draw(),
      (seconds) => this.advance(seconds),
    );
  }

  get moment(): Moment {
    return momentAt(this.game, this.recording, this.playhead, this.display);
  }

  get turn(): number {
    return this.recording.turnAt(this.playhead.time);
  }

  get message() {
    return this.connection?.message;
  }

  /** What a link needs to bring this very view back. */
  get bookmark() {
    const { followed, senses, hiding, overlays } = this.display;
    return {
      t: Number((this.playhead.time / this.recording.ticksPerSecond).toFixed(2)),
      follow: followed,
      camera: this.cameras.mode,
      senses: senses ? (hiding ? "only" : "shown") : undefined,
      overlays: overlays.join() || undefined,
      debug: this.debugging ? 1 : undefined,
    };
  }

  restore(query: URLSearchParams): void {
    const [seconds, seat, camera] = [
      numberIn(query, "t"),
      numberIn(query, "follow"),
      query.get("camera") ?? "",
    ];
    if (seconds === undefined || this.connection) return;
    this.seek(Math.round(1000 * seconds * this.recording.ticksPerSecond) / 1000);
    this.playhead.paused = true;
    if (seat !== undefined && this.recording.header.seats[seat]) this.follow(seat);
    if (Object.hasOwn(CAMERAS, camera)) this.cameras.mode = camera as CameraMode;
    Object.assign(this.display, { senses: query.has("senses"), hiding: query.get("senses") === "only" });
    this.display.overlays = query.get("overlays")?.split(",") ?? [];
    this.debugging = query.has("debug");
  }

  /** Makes a change, and has the stage and the panels show it. */
  change(make: () => void = () => {}): void {
    make();
    this.stage.stale = true;
    this.onChange();
  }

  send(message: { type: string }): void {
    this.connection?.send(message as Request);
  }

  end(): void {
    this.send({ type: "end" });
    this.playhead.catchUp();
  }

  seek(time: number): void {
    this.change(() => this.playhead.seek(time));
    this.cameras.cut();
  }

  follow(seat: Seat): void {
    this.change(() => {
      this.display.followed = seat;
    });
  }

  debug(open: boolean): void {
    this.change(() => {
      this.debugging = open;
    });
  }

  /** Stops just after that turn's orders. */
  stepTurns(turns: number): void {
    const tick = (this.turn + turns) * this.recording.header.layout.ticks_per_turn + 1;
    this.change(() => this.playhead.stopAt(tick));
  }

  /** Stops just after it, with its seat in the debugger. */
  showEntry(entry: JournalEntry): void {
    this.picked = entry;
    this.playhead.stopAt(entry.tick + 1);
    this.cameras.cut();
    this.follow(entry.seat);
    this.debug(true);
  }

  nextFault(direction: 1 | -1): JournalEntry | undefined {
    const { recording, playhead, display } = this;
    // The first turn's faults are still ahead at the very start.
    const turn = this.turn - Number(playhead.time < recording.first + 1);
    return nextFault(recording, turn, display.followed, direction);
  }

  /** With none in that direction, it only opens the debugger. */
  showFault(direction: 1 | -1): void {
    const fault = this.nextFault(direction);
    if (fault) this.showEntry(fault);
    else this.debug(true);
  }

  switchOverlay(name: string): void {
    const { overlays } = this.display;
    this.change(() => {
      this.display.overlays = overlays.includes(name)
        ? overlays.filter((on) => on !== name)
        : [...overlays, name];
    });
  }

  /** Steps through the seats that are in the world. */
  followNext(direction: 1 | -1): void {
    const seats = this.recording.header.seats.length;
    const present = this.game.actors(this.moment.frame, this.recording).filter(({ absent }) => !absent);
    const next = least(
      present,
      ({ seat }) => (direction * (seat - this.display.followed) + seats - 1) % seats,
    );
    if (next) this.follow(next.seat);
  }

  dispose(): void {
    this.stage.dispose();
    this.overlay.canvas.remove();
  }

  /** The keys that also work while playing. Returns whether this is one. */
  private switchBy({ code, repeat }: KeyboardEvent): boolean {
    const { cameras, game } = this;
    const overlay = game.overlays?.find((_, index) => code === `Digit${index + 1}`);
    if (repeat || !(overlay || (this.firstPerson && code === "KeyC"))) return false;
    if (overlay) this.switchOverlay(overlay.name);
    else this.change(() => Object.assign(cameras, { mode: cameras.mode === "eyes" ? "follow" : "eyes" }));
    return true;
  }

  private pick({ x, y }: Pixel): void {
    const pixelsTo = ({ position }: { position: Vec3 }) => {
      const pixel = this.overlay.project(raised(position, 1.5));
      return pixel ? Math.hypot(pixel.x - x, pixel.y - y) : Infinity;
    };
    const actor = least(this.moment.actors.values(), pixelsTo, 35);
    if (actor && !this.person) this.follow(actor.seat);
  }

  private lookAt(point: Point): void {
    if (this.person) return;
    this.change(() => {
      const { cameras, world } = this;
      if (!cameras.roaming) cameras.mode = "free";
      const { goal } = cameras.orbit;
      Object.assign(goal, { target: world.land.surface(point), distance: Math.min(goal.distance, 70) });
    });
  }

  private advance(seconds: number): void {
    const { playhead, cameras, input, stage, recording } = this;
    const { time: before, overtime } = playhead;
    playhead.advance(seconds);
    const played = (playhead.time - before) / recording.ticksPerSecond;

    if (played > 0 && !this.person && !this.debugging) this.leaveTheFallen();
    if (this.person) this.display.followed = recording.at(playhead.time).watched ?? this.person.seat;

    // A person who joins late is first sent the past, and should start out behind their player as it stands now.
    if (this.person && played > 0.5 && !this.connection?.running) cameras.cut();

    const turn = Number(input.isHeld("KeyE")) - Number(input.isHeld("KeyQ"));
    if (turn && cameras.mode !== "top") cameras.drag(LEFT_BUTTON, 400 * turn * seconds, 0);
    const steering = cameras.roaming && !this.person ? input.steering(false) : undefined;
    if (steering !== undefined) {
      cameras.orbit.pan(
        -600 * seconds * Math.sin(radians(steering)),
        600 * seconds * Math.cos(radians(steering)),
      );
    }
    const subject = this.moment.actors.get(this.display.followed);
    if (this.firstPerson && subject) cameras.orbit.goal.heading = subject.facing;
    // Otherwise a person steers relative to the camera, which therefore must not turn by itself.
    const moved = cameras.advance(seconds, this.person ? 0 : played, subject);
    if (moved || played !== 0 || playhead.overtime !== overtime) stage.stale = true;
    const panels = panelsOver(stage.canvas);
    stage.stale ||= JSON.stringify(panels) !== JSON.stringify(this.overlay.panels);
    this.overlay.panels = panels;

    const state = `${playhead.time} ${playhead.overtime} ${recording.last} ${stage.interrupted} ${stage.drawCalls}`;
    this.shown.age += seconds;
    if (state === this.shown.state || this.shown.age < SECONDS_BETWEEN_PANEL_UPDATES) return;
    this.shown = { state, age: 0 };
    this.onChange();
  }

  private leaveTheFallen(): void {
    const { recording, playhead, display } = this;
    const { frame } = recording.at(playhead.time - SECONDS_WITH_THE_FALLEN * recording.ticksPerSecond);
    const actors = this.game.actors(frame, recording);
    if (actors.some(({ seat, out }) => out && seat === display.followed)) this.followNext(1);
  }

  /** Returns the seat that the camera is inside. */
  private placeCamera(moment: Moment): Seat | undefined {
    const { cameras, game, stage, world } = this;
    cameras.place(stage.camera);
    if (cameras.mode !== "eyes") return undefined;
    if (game.eyes && moment.actors.get(moment.followed)?.absent) {
      cameras.orbit.place(stage.camera);
      return undefined;
    }
    game.eyes?.(stage.camera, moment, world.land);
    return moment.followed;
  }

  private draw(): void {
    const { stage, world, overlay, cameras, moment } = this;
    const { land, decals, objects } = world;
    const { sketch } = stage;
    const inside = this.placeCamera(moment);
    stage.focusOn(cameras.focus);
    overlay.clear();

    const silhouetteOf = (seat: Seat) =>
      inside === undefined && (seat === moment.followed || this.person) ? moment.colourOf(seat) : undefined;
    const view: View = {
      ...moment,
      land,
      sketch,
      decals,
      overlay,
      inside,
      silhouetteOf,
      pins: [],
      traces: [],
      openings: [],
    };
    this.game.draw(view);
    if (view.senses) drawDrawings(view);
    if (!this.game.ownTags) drawTags(view, overlay.distanceTo(cameras.focus) < 20);
    this.person?.pilot?.draw(view);
    overlay.flush();

    for (const { tick, values } of this.recording.parts.slice(this.partBatches)) objects.add(values, tick);
    this.partBatches = this.recording.parts.length;
    const shown = this.knownParts(view);
    objects.arrange(
      stage.camera,
      inside === undefined ? [...this.openings(view), ...view.openings] : [],
      shown,
    );
    stage.materials.seconds = view.seconds;
    stage.materials.sight = view.sight;
    stage.render();
    this.minimap.draw(view, shown);
  }

  private openings({ actors, followed }: View) {
    const following = !this.cameras.roaming;
    return [...actors.values()]
      .filter(({ out, seat }) => !out || seat === followed)
      .filter(
        ({ position }) => this.overlay.distanceTo(position) < 4 * this.overlay.distanceTo(this.cameras.focus),
      )
      .map(({ seat, position }) => ({
        at: raised(position, 1),
        radius: seat === followed && following ? 3 : 0.6,
      }));
  }

  private knownParts({ hiding, followed, time }: View): (part: Part) => boolean {
    if (!hiding || !this.recording.header.objects_hidden) return ({ tick }) => tick <= time + 1;
    const discovered = this.recording.discoveredBy(followed);
    return ({ object }) => (discovered.get(object) ?? Infinity) <= time;
  }
}
