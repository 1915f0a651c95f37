// Each builder's warehouse and tower.
import { bearing, between, clamp, ease, INK, Joint, raised, type Vec3, type View } from "holmgang";
import { type Builder, type StealTower, WAREHOUSE_REACH } from "./shapes";
import { drawLog } from "./timber";

const FLIGHT_SECONDS = 0.55;
const SECONDS_BETWEEN_LOGS = 0.16;
const POST = 0x7c5c3c;

/** How far each log of the tower has come on its way from the warehouse, from 0 to 1. */
function progressOfLogs(view: View<StealTower>, { seat, stock }: Builder): (log: number) => number {
  const { recording, time } = view;
  const latest = recording
    .eventsBefore(time, 4)
    .findLast((event) => event.type === "unload" && event.seat === seat);
  // Time stops at the end, where the last logs would hang in the air.
  if (latest?.type !== "unload" || (recording.end && time >= recording.last)) return () => 1;
  const first = stock - latest.logs;
  return (log) =>
    log < first
      ? 1
      : clamp((view.since(latest.tick) - (log - first) * SECONDS_BETWEEN_LOGS) / FLIGHT_SECONDS);
}

function drawTower(view: View<StealTower>, builder: Builder, base: Vec3): void {
  const { sketch, recording } = view;
  const { beams } = recording.header.scenery;
  const colour = view.colourOf(builder.seat);
  const progress = progressOfLogs(view, builder);
  const onBase = ({ x, y, z }: Vec3) => ({ x: base.x + x, y: base.y + y + 0.2, z: base.z + z });
  const radius = Math.max(1, ...beams.map(({ from }) => Math.hypot(from.x, from.z))) + 0.5;
  sketch.rod(raised(base, -0.5), raised(base, 0.2), radius, 0xb9b4a8);

  beams.forEach((beam, log) => {
    const [from, to] = [onBase(beam.from), onBase(beam.to)];
    const share = log < builder.stock ? progress(log) : 0;
    if (share < 1) sketch.rod(from, to, 0.13, 0xffffff, 0.25);
    const flown = (end: Vec3) =>
      raised(between(builder.warehouse.position, end, ease(share)), 3 * Math.sin(Math.PI * share));
    if (share > 0) drawLog(sketch, flown(from), flown(to), 0.2, log);
  });

  const summit = raised(base, Math.max(...beams.map(({ from, to }) => Math.max(from.y, to.y))) + 0.3);
  const finished = builder.stock >= beams.length;
  if (finished) {
    const flag = Joint.at(sketch, summit, 30).add("rod", [0, 0.8, 0], [0.08, 1.8, 0.08], POST);
    flag.add("box", [0.65, 1.3, 0], [1.3, 0.75, 0.05], colour);
  }
  const text = `${builder.stock} / ${beams.length}`;
  view.overlay.label(raised(summit, finished ? 2 : 0), text, {
    plate: 0xffffff,
    colour: INK,
    size: 13,
    lift: 16,
  });
}

function drawWarehouse(view: View<StealTower>, { seat, warehouse, lock }: Builder, tower: Vec3): void {
  const { decals, recording } = view;
  const { position } = warehouse;
  const colour = view.colourOf(seat);
  decals.disc(position, WAREHOUSE_REACH, colour, 0.3);
  decals.ring(position, WAREHOUSE_REACH, 0.2, colour);

  // The shed stands at the back, so that it does not hide a builder at work.
  const shed = Joint.at(view.sketch, position, bearing(tower, position)).joint([-1.7, 0, 0]);
  shed
    .add("box", [0, 0.08, 0], [1.7, 0.16, 2.6], 0xc9a36b)
    .add("box", [-0.75, 0.9, 0], [0.1, 1.7, 2.4], 0xb58c58);
  for (const side of [-1, 1]) {
    shed.add("box", [0, 0.9, 1.2 * side], [1.5, 1.7, 0.1], 0xb58c58);
    shed.add("box", [0.75, 0.9, 1.2 * side], [0.18, 1.8, 0.18], POST);
    shed.joint([0, 2.5, 0], 0, 0, 0.52 * side).add("box", [0, 0, 0.85 * side], [2.1, 0.12, 1.8], colour);
  }
  if (lock > 0) {
    for (const tilt of [-0.55, 0.55]) {
      shed.joint([0.82, 0.9, 0], 0, 0, tilt).add("box", [0, 0, 0], [0.08, 0.2, 2.7], 0x4a5059);
    }
    const sweep = 360 * clamp(lock / recording.header.rules.lock_time);
    decals.ring(position, WAREHOUSE_REACH + 0.35, 0.25, INK, 0.7, 0, sweep);
    view.overlay.label(position, `locked ${Math.ceil(lock)} s`, { lift: -18 });
  }
  view.pins.push({ at: position, colour, size: 5, square: true });
}

export function drawHomes(view: View<StealTower>): void {
  for (const builder of view.frame.players) {
    const tower = view.recording.header.scenery.towers[builder.warehouse.id];
    drawWarehouse(view, builder, tower);
    drawTower(view, builder, tower);
  }
}
