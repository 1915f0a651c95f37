// Bases, sites and flags, on the ground and on the minimap.
import {
  ahead,
  bearing,
  clamp,
  distance,
  INK,
  mix,
  percent,
  raised,
  range,
  teamColour,
  type Vec3,
  type View,
} from "holmgang";
import { circle, drawCloth, GOLD, ownerColour, POLE } from "./looks";
import {
  BANNER_HEIGHT,
  FLAG_HEIGHT,
  modeOf,
  type PaintBol,
  playerIn,
  type SeenFlag,
  type Site,
  sitesIn,
} from "./shapes";
import { droppedFlags, type KnownSite, knownSites, knownTargets } from "./sightings";

const BANNER_WIDTH = 3;
const UNOWNED = 0xf3f0e6;
/** Pixels from a site's tag to the next line above it. */
const LINE = 19;
/** A state that was seen or told this many seconds ago goes without its age. */
const FRESH = 2;

export const siteName = ({ id, team }: Site) => (team ? `${team} stand` : `site ${id}`);

const overBanner = ({ position }: Site) => raised(position, BANNER_HEIGHT + 0.8);

/** For a person, the tag of a site that is out of view lies on a dial round their player, and shows the way. */
export function tagPoint(view: View<PaintBol>, site: Site): Vec3 {
  const { overlay, recording } = view;
  const point = overBanner(site);
  const me = view.actors.get(view.followed);
  if (recording.header.seat === null || !me) return point;
  if (overlay.inView(point)) return point;
  const pixels = mix(135, 200, clamp(distance(me.position, site.position) / 200));
  return overlay.onDial(raised(me.position, 1.2), bearing(me.position, site.position), pixels);
}

/** Halfway to grey. */
const faded = (colour: number) => ((colour & 0xfefefe) >> 1) + 0x383c42;

function drawBase(view: View<PaintBol>, { position, radius, team }: Site): void {
  const colour = ownerColour(team);
  view.decals.disc(position, radius, colour, 0.16);
  view.decals.ring(position, radius, 0.35, colour, 0.9);
  for (const post of range(12)) {
    const foot = view.land.surface(ahead(position, 30 * post, radius));
    view.sketch.cone(foot, raised(foot, 0.8), 0.28, colour);
  }
  if (view.overlay.distanceTo(position) > 3 * radius)
    view.overlay.label(position, `${team} base`, { size: 11, lift: -22 });
  view.pins.push({ at: position, colour, size: 6, square: true, text: "B" });
}

function drawBanner(view: View<PaintBol>, { position, team }: Site, state?: KnownSite): void {
  const top = raised(position, BANNER_HEIGHT);
  view.sketch.rod(position, top, 0.09, POLE);
  view.sketch.cone(raised(position, -0.2), raised(position, 0.7), 0.6, 0x555c66);
  view.sketch.ball(top, state && state.worth > 1 ? 0.55 : 0.18, GOLD);
  // A stand is bare while its flag is away.
  if (!state || (team && !state.owner)) return;
  const colour = state.denied ? INK : state.owner ? teamColour(state.owner) : UNOWNED;
  drawCloth(view, raised(top, -0.4), BANNER_WIDTH, state.stale ? faded(colour) : colour);
  if (state.taker)
    drawCloth(view, raised(position, 1.6 + 4 * state.progress), BANNER_WIDTH / 2, teamColour(state.taker));
}

function drawGround(view: View<PaintBol>, { position, radius, team }: Site, state?: KnownSite): void {
  const { decals, traces } = view;
  const owner = team ?? state?.owner;
  const colour = owner ? teamColour(owner) : UNOWNED;
  const width = Math.max(0.45, 0.004 * view.overlay.distanceTo(position));
  if (state && !state.stale) {
    decals.disc(position, radius, colour, owner ? 0.2 : 0.1);
    decals.ring(position, radius, width, colour, 0.95);
  } else {
    for (const dash of range(24)) decals.ring(position, radius, width, colour, 0.7, 15 * dash, 8);
  }
  if (state?.taker) {
    decals.ring(position, radius - 0.7, 1.2, teamColour(state.taker), 0.9, -90, 360 * state.progress);
    const round = circle(position, onMinimap(view, 8.5));
    traces.push({
      points: round.slice(0, 1 + Math.ceil(24 * state.progress)),
      colour: teamColour(state.taker),
    });
  }
  if (state && state.worth > 1) {
    decals.ring(position, radius + 1, 0.6, GOLD, state.stale ? 0.55 : 0.95);
    traces.push({ points: circle(position, onMinimap(view, 10.5)), colour: GOLD });
  }
  for (const turn of state?.denied ? [45, 135] : []) {
    decals.trail([ahead(position, turn, radius), ahead(position, turn, -radius)], 1, INK, 0.8);
    const reach = onMinimap(view, 12);
    traces.push({ points: [ahead(position, turn, reach), ahead(position, turn, -reach)], colour: INK });
  }
}

/** The metres that are about so many pixels there. */
const onMinimap = ({ land }: View<PaintBol>, pixels: number) => (pixels * land.span) / 184;

function remarksOn({ team }: Site, state?: KnownSite): string[] {
  if (!state) return [];
  return [
    team && !state.owner && "flag away",
    state.worth > 1 && `rich ×${state.worth}`,
    state.denied && "denied",
    state.taker && `${state.taker} ${percent(state.progress)}`,
    state.age >= FRESH && `${Math.floor(state.age)} s ago`,
  ].filter((remark) => typeof remark === "string");
}

/** `scorers` are the teams that it is known to score for. */
function drawSite(view: View<PaintBol>, site: Site, state: KnownSite | undefined, scorers: string[]): void {
  const { overlay } = view;
  const { position, radius } = site;
  drawGround(view, site, state);
  drawBanner(view, site, state);

  const colour = state?.denied ? INK : ownerColour(site.team ?? state?.owner);
  const plate = state?.stale ? faded(colour) : colour;
  // A person needs the way to where the points are, and a captain must be able to point at any site.
  const matters = !!site.team || (state?.worth ?? 1) > 1 || playerIn(view.frame, view.followed)?.captain;
  const at = matters ? tagPoint(view, site) : overBanner(site);
  // From afar or above, a spectator's tags rise clear of the players' own.
  const height = (overlay.project(position)?.y ?? 0) - (overlay.project(at)?.y ?? 0);
  const lift = view.recording.header.seat === null ? Math.max(10, 56 - height) : 10;
  overlay.label(at, siteName(site), { plate, size: 13, lift });
  const remarks = remarksOn(site, state).join(" · ");
  const ink = state && state.worth > 1 ? GOLD : 0xffffff;
  if (remarks) overlay.label(at, remarks, { colour: ink, size: 11, lift: lift - LINE });
  view.pins.push({ at: position, colour: plate, size: 6.5, text: site.team ? "F" : String(site.id) });

  for (const [index, team] of scorers.entries()) {
    const mark = teamColour(team);
    for (const quarter of range(4))
      view.decals.ring(
        position,
        radius + 1.4 * (index + 1),
        0.8,
        mark,
        0.9,
        90 * quarter + 12 * view.seconds,
        60,
      );
    overlay.label(at, `${team} target`, { plate: mark, size: 10, lift: lift + 1 + LINE * (index + 1) });
    view.traces.push({ points: circle(position, onMinimap(view, 9 + 2.5 * index)), colour: mark });
  }
}

function drawDropped(view: View<PaintBol>, { team, position }: SeenFlag): void {
  const colour = teamColour(team);
  const top = raised(position, FLAG_HEIGHT);
  view.sketch.rod(position, top, 0.035, POLE);
  drawCloth(view, top, 1.3, colour);
  view.decals.ring(position, 1.8 + 0.2 * Math.sin(5 * view.seconds), 0.3, colour, 0.9);
  const pinned = view.recording.header.seat !== null;
  view.overlay.label(top, `${team} flag, dropped`, { plate: colour, lift: 13, size: 11, pinned });
  view.pins.push({ at: position, colour, size: 5, square: true, text: "F" });
}

export function drawObjectives(view: View<PaintBol>): void {
  const { scenery, layout } = view.recording.header;
  const [states, targets] = [knownSites(view), knownTargets(view)];
  for (const base of scenery.bases ?? []) drawBase(view, base);
  for (const site of sitesIn(view.recording)) {
    const scorers = layout.teams.filter((_, team) => targets[team]?.includes(site.id));
    drawSite(view, site, states[site.id], scorers);
  }
  if (modeOf(view.recording) === "flag") for (const flag of droppedFlags(view)) drawDropped(view, flag);
}
