// A PaintBol agent. `holmgang describe paintbol` lists the actions and queries.
// One JSON object per line comes in on stdin, and one goes out on stdout: see docs/protocol.md.

const parameters = { min_chance: 0.4 }; // The command line can set them: @NAME@:min_chance=0.8

let goal; // In a team mode, the id of the site that it makes for: see docs/team-modes.md.

/** Called twice a game second. Each player has its own process, so variables can hold its memory. */
async function act(start, observation) {
  const { me, players } = observation;
  if (me.status !== "playing") return { actions: [] }; // It was hit, and will be back in a few seconds.

  const actions = start.map.sites.length ? chooseSite(start, observation) : [];
  const distanceTo = ({ position }) => Math.hypot(position.x - me.position.x, position.z - me.position.z);
  const enemies = players.filter((player) => player.team !== start.map.team);
  const [enemy] = enemies.sort((a, b) => distanceTo(a) - distanceTo(b));
  if (enemy && !me.carries_flag) {
    actions.push({ do: "aim", target: enemy.id });
    const shot = await ask({ ask: "hit_chance", target: enemy.id });
    if (shot.clear && distanceTo(enemy) < 30) {
      actions.push({ do: "stop" }); // Standing still steadies the aim.
      if (me.cooldown === 0 && shot.chance >= parameters.min_chance) actions.push({ do: "shoot" });
    } else {
      actions.push({ do: "move_to", x: enemy.position.x, z: enemy.position.z, mode: "run" });
    }
    return { actions, state: "fight" }; // The state is shown in replays.
  }
  if (goal !== undefined) {
    const { x, z } = start.map.sites[goal].position;
    return { actions: [...actions, { do: "move_to", x, z, mode: "run" }], state: "objective" };
  }
  if (me.moving) return { actions: [] }; // A destination lasts until it is reached.
  const { x, z } = start.map.map_size;
  return { actions: [{ do: "move_to", x: random() * x, z: random() * z, mode: "run" }], state: "explore" };
}

/** Sets the goal, and returns what it has to say. */
function chooseSite({ seat, team, rules, options, map }, { me, sites, messages }) {
  goal ??= Math.floor(seat / 2) % map.sites.length;
  if (rules.mode === "flag") {
    goal = me.carries_flag ? team : 1 - team; // Each stand has its team's number.
  } else if (rules.mode === "zones") {
    if (sites.some(({ site, owner }) => site === goal && owner === map.team))
      goal = (goal + 1) % map.sites.length;
  } else if (me.targets.length) {
    goal = me.targets[0]; // Only the captain knows what scores. Enemies hear this too.
    const information = [{ type: "order", team: map.team, site: goal }];
    if (rules.talk && !options.mute) return [{ do: "communicate", range: rules.talk_range, information }];
  } else {
    const items = messages.flatMap((message) => (message.from_captain ? message.items : []));
    goal = items.find((item) => item.type === "order")?.site ?? goal;
  }
  return [];
}

// The protocol. Nothing below needs changing.

console.log = console.info = console.debug = console.error; // To the log; see it with --show-logs.
let lines;
let seed;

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

/** From 0 to 1, and the same in every match with the same seed, which Math.random is not. */
function random() {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
  return seed / 2 ** 32;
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
  seed = start.seed % 2 ** 32;
  send({ type: "ready", sensors: "cheap" }); // With "all", turns also list the objects in sight.
  for (let message = await receive(); message.type === "turn"; message = await receive()) {
    for (const { action, reason } of message.refused) console.log(action, "was refused:", reason);
    send({ type: "act", turn: message.turn, ...(await act(start, message.observation)) });
  }
}

main();
