// A Tanks' Assault agent for any seat, in both modes. `holmgang describe tanks` lists the actions and queries.
// One JSON object per line comes in on stdin, and one goes out on stdout: see docs/protocol.md.

const parameters = { reach: 25 }; // The command line can set them: @NAME@:reach=15

const DEGREE = Math.PI / 180;

/** Called ten times a game second. An order to drive lasts until the next one. */
async function act(start, { tanks, missiles, reload }) {
  const me = tanks[start.seat];
  const distanceTo = ({ position }) => Math.hypot(position.x - me.position.x, position.z - me.position.z);
  const foes = tanks.filter((tank) => tank.alive && tank.team !== me.team);
  const [foe] = foes.sort((a, b) => distanceTo(a) - distanceTo(b));
  if (!foe) return { actions: [{ do: "drive" }], state: "wait" }; // The state is shown in replays.

  const { x, z } = foe.position;
  if (distanceTo(foe) > parameters.reach || !(await ask({ ask: "line", to: { x, z } })).clear) {
    return { actions: [{ do: "move_to", x, z }], state: "hunt" };
  }

  // The gun points where the hull does. Turn to where the foe will be when the shell arrives.
  const drift = (foe.speed * distanceTo(foe)) / start.rules.shell_speed;
  const aimX = x + drift * Math.cos(foe.facing * DEGREE) - me.position.x;
  const aimZ = z + drift * Math.sin(foe.facing * DEGREE) - me.position.z;
  const bearing = Math.atan2(aimZ, aimX) / DEGREE;
  const actions = [{ do: "head", bearing }];
  const onTarget = Math.cos((bearing - me.facing) * DEGREE) > Math.cos(3 * DEGREE);
  if (reload === 0 && onTarget) actions.push({ do: "fire" });
  if (me.missiles > 0 && !missiles.some(({ seat }) => seat === me.seat)) actions.push({ do: "launch" });
  return { actions, state: "attack" };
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
