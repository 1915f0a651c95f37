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

// The protocol. Nothing below needs changing.

console.log = console.info = console.debug = console.error; // To the log; see it with --show-logs.
let lines;

function send(message) {
  process.stdout.write(`${JSON.stringify(message)}\n`);
}

async function receive() {
  const { done, value } = await lines.next();
  if (done) process.exit(); // The engine has gone.
  return JSON.parse(value);
}

/** The engine answers a query at once. Await each before the next. */
function ask(query) {
  send({ type: "query", ...query });
  return receive();
}

/** Gives each parameter the type of its default. Returns what is wrong with one, if anything. */
function setParameters(start) {
  for (const [key, text] of Object.entries(start.parameter_texts)) {
    if (!Object.hasOwn(parameters, key)) return { parameter: key, reason: `there is no parameter '${key}'` };
    const type = typeof parameters[key];
    const value = type === "string" ? text : start.parameters[key];
    if (parameters[key] !== null && typeof value !== type) {
      return { parameter: key, reason: `the parameter '${key}' must be of type ${type}, but got '${text}'` };
    }
    parameters[key] = value;
  }
}

async function main() {
  // Unlike require or an import statement, this works both as CommonJS and as an ES module.
  const { createInterface } = await import("node:readline");
  lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
  const start = await receive();
  const wrong = setParameters(start);
  if (wrong) return send({ type: "reject", ...wrong });
  send({ type: "ready" });
  for (let message = await receive(); message.type === "turn"; message = await receive()) {
    for (const { action, reason } of message.refused) console.log(action, "was refused:", reason);
    send({ type: "act", turn: message.turn, ...(await act(start, message.observation)) });
  }
}

main();
