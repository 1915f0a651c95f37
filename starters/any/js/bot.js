// An agent for @GAME@. `holmgang describe @GAME@` lists the game's actions and queries.
// One JSON object per line comes in on stdin, and one goes out on stdout: see docs/protocol.md.

// The command line can set those that you list here, as in @NAME@:caution=2
const parameters = {};

let greeted = false;

/** Called every turn. With no action, the player carries on as before. */
async function act(start, observation) {
  if (!greeted) console.log(start.rules, start.map, observation);
  greeted = true;

  // An action is { do: "ACTION", ... }, and a query is { ask: "QUERY", ... }. This one works in every game.
  const wanted = [];
  const actions = [];
  for (const action of wanted) {
    if ((await ask({ ask: "can", actions: [...actions, action] })).accepted) actions.push(action);
  }
  return { actions, state: "idle" }; // The state is shown in replays.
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
