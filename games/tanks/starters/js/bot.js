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

// @PROTOCOL@
