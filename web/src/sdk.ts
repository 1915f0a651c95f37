// The module "holmgang", which is all that a game's view sees of the app. README.md explains it.
// Views outside this repository depend on what is here, so add little and remove nothing.

// Screens of a game's own.
export { openSocket, post } from "./api";
export { type ChunkLook, Chunks, type ChunksMessage } from "./endless/chunks";
export { DetailKey, DetailSwitches } from "./endless/Detail";
// What a view gives, and is given.
export type {
  Actor,
  Cockpit,
  Control,
  Fact,
  GameView,
  Link,
  LiveMatch,
  MatchExtension,
  Moment,
  MovingActor,
  Note,
  OverlayKind,
  Pilot,
  ScreenProps,
  View,
} from "./games/game";
// Drawing a match, and playing it.
export { Walker } from "./games/walker";
export {
  ahead,
  arc,
  bearing,
  between,
  clamp,
  degrees,
  distance,
  distanceInSpace,
  ease,
  least,
  mix,
  type Point,
  radians,
  raised,
  range,
  scatter,
  turnBetween,
  type Vec3,
} from "./maths";
export { address, numberIn } from "./routes";
export { type Arm, drawFigure, Joint, type Posture } from "./scene/figure";
export { drawHitDirection, drawHitMarker, drawHurtVignette } from "./scene/hits";
export type { Input } from "./scene/input";
export { Land } from "./scene/land";
export { cssColour, INK, type Pixel } from "./scene/overlay";
export type { Sketch } from "./scene/sketch";
export { Stage } from "./scene/stage";
export { recall, remember } from "./storage";
export type { Recording, Timed } from "./stream/recording";
export type { Action, EndLine, Header, Result, SceneData, Seat, Shapes } from "./stream/types";
export { clock, counted, dateOf, messageOf, percent, rounded, titled } from "./text";
export { Choice } from "./ui/Choice";
export { Confirm, Dialog } from "./ui/Dialog";
export { randomSeed } from "./ui/Fields";
export { useHosted, useLoaded, useRedraw, useTitle } from "./ui/hooks";
export { BackLink, IconButton } from "./ui/Icon";
export { Failure, Waiting } from "./ui/Notice";
export { Problem } from "./ui/Problem";
export { seatColour, teamColour } from "./viewer/colours";
export { Controls, Facts } from "./viewer/panels/parts";
