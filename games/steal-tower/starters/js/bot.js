// A Steal Tower agent. `holmgang describe steal-tower` lists the actions and queries.
// One JSON object per line comes in on stdin, and one goes out on stdout: see docs/protocol.md.

// The command line can set those that you list here, as in @NAME@:caution=2
const parameters = {};

/** Called five times a game second. Being at a site is enough to pick up, unload or steal. */
async function act(start, { builders, logs }) {
  const me = builders[start.seat];
  const { builder_load, strongman_load } = start.rules;
  const capacity = { builder: builder_load, strongman: strongman_load, thief: 1 }[me.class];
  const goTo = ({ position }) => [{ do: "move_to", x: position.x, z: position.z }];
  if (logs.length === 0 || me.load >= Math.min(capacity, start.map.goal - me.stock)) {
    return { actions: goTo(me.warehouse), state: "deliver" }; // The state is shown in replays.
  }

  // Of the three logs that look nearest, take the one with the shortest path.
  const distanceTo = ({ position }) => Math.hypot(position.x - me.position.x, position.z - me.position.z);
  let best = { length: Number.POSITIVE_INFINITY };
  for (const log of logs.sort((a, b) => distanceTo(a) - distanceTo(b)).slice(0, 3)) {
    const { length, complete } = await ask({ ask: "path", to: { x: log.position.x, z: log.position.z } });
    if (complete && length < best.length) best = { length, log };
  }
  return { actions: best.log ? goTo(best.log) : [], state: "fetch" };
}

// @PROTOCOL@
