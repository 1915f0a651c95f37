// The view of a game that has none of its own: figures for its players, and markers for all else with a position.
import { bearing, distance, least, raised } from "../../maths";
import { drawFigure } from "../../scene/figure";
import { Land } from "../../scene/land";
import { cssColour } from "../../scene/overlay";
import type { Header } from "../../stream/types";
import { spaced, titled } from "../../text";
import { Facts } from "../../viewer/panels/parts";
import type { Game, Moment, MovingActor, View } from "../game";
import { plainPlay } from "./pilot";
import { factsOf, markersOf, membersOf, numberOr, ownerOf, phraseOf, playersOf, positionOf } from "./reading";

/** Within this many metres of the followed player, the nearest marker shows its fields. */
const NEAR = 8;

const lands = new WeakMap<Header, Land>();

function landOf(header: Header): Land {
  const land = lands.get(header) ?? new Land(header.scene);
  lands.set(header, land);
  return land;
}

/** For a player without `facing`: the way that it goes, or went lately. */
function courseOf({ recording, time, land }: View, { seat }: MovingActor): number {
  const [now, ...before] = [
    time + 1,
    time,
    ...[1, 3, 10].map((ago) => time - ago * recording.ticksPerSecond),
  ].map((tick) => positionOf(playersOf(recording.at(tick).frame, recording.header).get(seat), land));
  const from = before.find((place) => now && place && distance(now, place) > 0);
  return from && now ? bearing(from, now) : 0;
}

function drawMarkers(view: View): void {
  const { sketch, decals, overlay, pins, recording, land } = view;
  const markers = markersOf(view, land).flatMap(({ items, ...list }) =>
    items.map((item) => ({ ...list, ...item })),
  );
  for (const { at, fields, colour } of markers) {
    const [owner, radius] = [ownerOf(fields, recording.header), numberOr(fields.radius, 0)];
    const middle = raised(at, 0.7);
    for (const tip of [-0.55, 0.55]) sketch.cone(middle, raised(middle, tip), 0.4, owner ?? colour);
    if (owner) sketch.ball(raised(middle, 0.6), 0.15, colour);
    decals.disc(at, radius || 0.6, owner ?? colour, 0.25);
    if (radius || owner) decals.ring(at, radius || 0.7, 0.14, owner ?? colour, 0.9);
    if (owner) pins.push({ at, colour: owner, size: 4.2, square: true });
    pins.push({ at, colour, size: 2.4 });
  }
  const followed = view.actors.get(view.followed);
  const near = followed && least(markers, ({ at }) => distance(at, followed.position), NEAR);
  if (!near) return;
  const facts = factsOf(recording.header, near.path, near.fields, "position", "x", "y", "z", "id", "team");
  overlay.label(raised(near.at, 1.5), phraseOf(facts), { colour: near.colour, lift: 9 });
}

function Legend({ moment, withMarkers }: { moment: Moment; withMarkers: boolean }) {
  const { header } = moment.recording;
  const lists = withMarkers ? markersOf(moment, landOf(header)) : [];
  const facts = factsOf(header, "frame", moment.frame, ...lists.map(({ name }) => name));
  if (lists.length + facts.length === 0) return null;
  return (
    <section class="panel plain-legend" aria-label="Legend">
      {lists.map(({ name, path, colour, items }) => (
        <div key={path} class="row">
          <i style={{ background: cssColour(colour) }} />
          <span class="grow">{titled(name)}</span>
          {items.length}
        </div>
      ))}
      {facts.length > 0 && <Facts facts={facts} />}
    </section>
  );
}

/** `withMarkers` is whether its own `draw` is used, so that the legend has markers to explain. */
export const plainGame = (name: string, withMarkers: boolean): Game => ({
  name,
  title: spaced(name).split(" ").map(titled).join(" "),
  camera: { distance: 25, pitch: 40, trails: false },
  play: plainPlay,
  Legend: ({ moment }) => <Legend moment={moment} withMarkers={withMarkers} />,

  actors(frame, { header }) {
    const [players, land] = [playersOf(frame, header), landOf(header)];
    // A person who is not told of a rival must not be shown a score of 0 for it.
    const scored = header.seat === null || players.size === header.seats.length;
    return [...players].map(([seat, player]) => {
      const position = positionOf(player, land);
      return {
        seat,
        position: position ?? land.centre,
        absent: !position || player.absent === true || player.out === true,
        out: player.out === true,
        facing: numberOr(player.facing, 0),
        score: scored ? numberOr(player.score, null) : null,
      };
    });
  },

  draw(view) {
    const { actors, frame, recording, sketch, seconds, colourOf, inside } = view;
    const players = playersOf(frame, recording.header);
    for (const actor of actors.values()) {
      if (players.get(actor.seat)?.facing === undefined) actor.facing ||= courseOf(view, actor);
      if (actor.absent || actor.seat === inside) continue;
      const outfit = { shirt: colourOf(actor.seat), trousers: 0x39424e };
      sketch.withSilhouette(view.silhouetteOf(actor.seat), () =>
        drawFigure(sketch, { ...actor, seconds }, outfit),
      );
    }
    drawMarkers(view);
  },

  facts: ({ frame, followed, recording: { header } }) =>
    factsOf(header, "frame.players", playersOf(frame, header).get(followed), "seat", "absent"),

  note(event, { header }) {
    const seat = numberOr(membersOf(event).seat, -1);
    const fields = phraseOf(
      factsOf(header, `event.${event.type}`, event, "type", "seat", "position", "tick", "time", "index"),
    );
    const words = [spaced(event.type) + (fields && ` · ${fields}`)];
    return header.seats[seat] ? { seat, words: [seat, ...words] } : { words };
  },
});
