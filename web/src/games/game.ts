// What a game's view gives the app, and what it is given. sdk.ts makes these public.
import type { ComponentChildren, FunctionComponent } from "preact";
import type { PerspectiveCamera } from "three";
import type { Catalogue } from "../api";
import type { Point, Vec3 } from "../maths";
import type { Query } from "../routes";
import type { Decals } from "../scene/decals";
import type { Input } from "../scene/input";
import type { Land } from "../scene/land";
import type { Sight } from "../scene/materials";
import type { Opening } from "../scene/objects";
import type { Overlay } from "../scene/overlay";
import type { Sketch } from "../scene/sketch";
import type { Recording, Timed } from "../stream/recording";
import type { Action, EndLine, Header, Result, Seat, Shapes } from "../stream/types";

/** A seat's body, as cameras, name tags, the roster and the minimap need it. */
export interface Actor {
  seat: Seat;
  position: Vec3;
  facing: number;
  /** Of its eyes above its position, if not that of a standing person. */
  eyeHeight?: number;
  /** On the minimap, if not its team's. */
  colour?: number;
  /** Out of the world, for a while or for good. */
  absent?: boolean;
  /** Absent for good, so the camera moves on, and a person may watch their team or skip to the result. */
  out?: boolean;
  score?: number | null;
  /** A few characters for the roster, such as its lives. */
  detail?: string;
  /** Stands on its name tag when its agent reports no state. */
  doing?: string;
}

export interface MovingActor extends Actor {
  /** Metres a second. */
  speed: number;
}

/** A line of the event feed. Numbers among the words are seats. */
export interface Note {
  words: (string | Seat)[];
  /** Whom it is about, if anyone. */
  seat?: Seat;
  /** Whether it gets a mark on the timeline. */
  marked?: boolean;
}

/** A dot on the minimap. `size` is in pixels. */
export interface Pin {
  at: Point;
  colour: number;
  size: number;
  square?: boolean;
  /** A character or two, written on it. */
  text?: string;
}

/** A line on the minimap. */
export interface Trace {
  points: Point[];
  colour: number;
}

/** Something that a game can draw on request. The digit keys switch them, in order. */
export interface OverlayKind {
  name: string;
  title: string;
  /** How to read it. */
  legend: string;
}

export type Fact = [label: string, text: string];
export type Control = [keys: string, effect: string];

/** One moment of a match. Whatever is drawn must follow from it alone, so that scrubbing is exact. */
export interface Moment<S extends Shapes = Shapes> {
  recording: Recording<S>;
  /** In ticks, with a fraction. */
  time: number;
  seconds: number;
  frame: S["frame"];
  /** Between two ticks. Those whom the viewer must not see are left out. */
  actors: Map<Seat, MovingActor>;
  followed: Seat;
  /** Whether to show what the followed seat senses and intends. */
  senses: boolean;
  /** Whether to hide what it does not know. */
  hiding: boolean;
  /** The names of those that are switched on. */
  overlays: string[];
  colourOf(seat: Seat): number;
  /** Seconds since the tick. They run on through the epilogue. */
  since(tick: number): number;
}

export interface View<S extends Shapes = Shapes> extends Moment<S> {
  land: Land;
  sketch: Sketch;
  decals: Decals;
  overlay: Overlay;
  /** The seat that the camera is inside, whose body must not be drawn. */
  inside?: Seat;
  /** For `sketch.withSilhouette`: the colour of a seat that nothing may hide, which is the followed one or any that a person senses. */
  silhouetteOf(seat: Seat): number | undefined;
  /** The game adds to these and sets this. */
  pins: Pin[];
  traces: Trace[];
  /** Trees fade in front of these, as they do in front of the actors. */
  openings: Opening[];
  sight?: Sight;
}

export interface Cockpit<S extends Shapes = Shapes> {
  game: Game;
  recording: Recording<S>;
  seat: Seat;
  land: Land;
  input: Input;
  /** The bearing that the movement keys ask for, given the camera. */
  course(): number | undefined;
  /** The ground under the mouse. */
  cursor(): Vec3 | undefined;
  pixelsFromCursor(point: Vec3): number;
  ask(query: object): Promise<unknown>;
  /** Has the pilot decide now. */
  act(): void;
}

/** Turns a person's keyboard and mouse into actions. */
export interface Pilot<S extends Shapes = Shapes> {
  /** Called at most once a tick; with `prompt`, also whenever a key goes down or up. */
  decide(): Action[];
  draw(view: View<S>): void;
  /** Shown at the bottom of the screen, with `advice` above. */
  gauges?(): Fact[];
  advice(): string | undefined;
  /** Keys that its `panel` explains, for the Start dialog. */
  controls?(): Control[];
  /** Shown at the left of the screen. */
  panel?(): ComponentChildren;
}

export type Link = [label: string, address: string];

export interface ScreenProps {
  catalogue: Catalogue;
  /** Of the screen's address. */
  query: URLSearchParams;
}

/** A live match, as its extension sees it. */
export interface LiveMatch<S extends Shapes = Shapes> {
  recording: Recording<S>;
  /** The server's latest message of a type that only the game knows. */
  readonly message?: { type: string };
  /** To the game's code in the server. */
  send(message: { type: string }): void;
  /** Stops the match. */
  end(): void;
}

/** What a game adds to a live match that one of its own screens started. */
export interface MatchExtension<S extends Shapes = Shapes> {
  controls: Control[];
  onKey(event: KeyboardEvent, match: LiveMatch<S>): void;
  /** Lies over the stage, or at the foot of the pause menu. */
  Status: FunctionComponent<{ match: LiveMatch<S> }>;
  /** In the pause menu, in place of End match and Main menu. */
  PauseButtons: FunctionComponent<{ match: LiveMatch<S> }>;
  /** What is left if the server is killed, and how to go on. By default the app offers the replay. */
  kept?: string;
  /** In place of the final scores. */
  Ending: FunctionComponent<{ match: LiveMatch<S>; end: EndLine }>;
}

export interface Game<S extends Shapes = Shapes> {
  name: string;
  title: string;
  /** How the following camera starts. With `trails` it turns to look where a bot looks. */
  camera: { distance: number; pitch: number; trails: boolean };
  /** The names of the values of the rule `level`, from 1. A person unlocks them in turn. */
  levels?: string[];
  /** Agents that the set-up offers as difficulties, easiest first. */
  difficulties?: string[];
  /** A rule with choices that the set-up offers above the seats. */
  mainRule?: string;
  /** The seat options that the set-up shows beside a seat of this team. By default, all that have choices. */
  mainOptions?(team: string): string[];
  /** Who plays for the first team until the user chooses. */
  featured?: string;
  /** Who plays for the other teams, if not the game's default opponent. */
  opponent?: string;
  /** What the timeline's marks stand for. */
  marks?: string;
  overlays?: OverlayKind[];
  /** Seconds for which effects run on after the last tick, before the final scores cover them. */
  epilogue?: number;
  /** Whether `draw` labels the actors, in place of the usual name tags. */
  ownTags?: boolean;

  /** Parts that take the place of the usual ones under these rules. The set-up gives only those that the user set. */
  variant?(rules: Partial<S["rules"]>): GameView<S> | undefined;

  /** By their addresses after `#/`, such as `games/tag`. The app's own screens come first. */
  screens?: Record<string, FunctionComponent<ScreenProps>>;
  /** The buttons on the game's card in the main menu, in place of Play. */
  menu?: Link[];
  /** Offered under each endless terrain in the studio. `terrain` has `generator`, `seed`, `map.*`, and perhaps `x` and `z`. */
  terrainLink?(terrain: Query): Link;
  extension?(header: Header<S>): MatchExtension<S> | undefined;

  actors(frame: S["frame"], recording: Recording<S>): Actor[];
  draw(view: View<S>): void;
  /** Places the Eyes camera in the followed actor, which is present. Without it, that is a person. */
  eyes?(camera: PerspectiveCamera, moment: Moment<S>, land: Land): void;
  /** With `partial`, the reader is told only the events that one seat witnessed. */
  note?(event: Timed<S["event"]>, recording: Recording<S>, partial: boolean): Note | undefined;
  /** Rows about the followed seat, for the panel of what it knows. */
  facts?(moment: Moment<S>): Fact[];
  /** Shown under the minimap. */
  Legend?: FunctionComponent<{ moment: Moment<S> }>;

  /** For a game with hidden information. */
  knowledge?: {
    /** The seat itself and those it sees. */
    seats(frame: S["frame"], seat: Seat): Seat[];
    witnessed(event: Timed<S["event"]>, seat: Seat, recording: Recording<S>): boolean;
  };

  /** For a game that a person can play. */
  play?: {
    /** By default, the game's summary. */
    goal?: string;
    controls: Control[];
    pilot(cockpit: Cockpit<S>): Pilot<S>;
    /** Actions that the pilot gives anew on each tick, so that the person is not told when one is refused. */
    routine?: string[];
    /** Keys act at once, and no tick is kept in hand. */
    prompt?: boolean;
    /** Orders wait for the start of a turn, as an agent's do. */
    byTurn?: boolean;
    /** The person looks through the Eyes camera. It implies `prompt`. */
    firstPerson?: boolean;
    /** Takes the place of the scoreboard and the gauges, also for a watcher with the Eyes camera. */
    Dashboard?: FunctionComponent<{ moment: Moment<S> }>;
    /** How the match went for the person in `seat`, to head the final scores. */
    debrief?(recording: Recording<S>, result: Result, seat: Seat): { title: string; facts: Fact[] };
  };
}

/** What a game's `web/index.ts` exports by default. */
export type GameView<S extends Shapes = Shapes> = Partial<Omit<Game<S>, "name">>;

/** Forgets a game's own shapes. That is sound, since it is given only streams that bear its name. */
export const defineGame = <S extends Shapes>(game: Game<S>) => game as unknown as Game;
