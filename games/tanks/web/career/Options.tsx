import { counted, Problem, percent, titled } from "holmgang";
import { Gold, SureButton } from "./parts";
import type { Difficulty, PageProps } from "./requests";

function Memory({ difficulty: { name, learned, error }, ask }: PageProps & { difficulty: Difficulty }) {
  if (!learned) return null;
  const { battles, situations } = learned;
  return (
    <div class="row memory">
      <div class="grow">
        {error ? (
          <Problem message={error} />
        ) : (
          <small>
            {battles === 0
              ? "It has learned nothing from you yet."
              : `It has learned from ${counted(battles, "battle")} with you, in ${counted(situations, "situation")}.`}
          </small>
        )}
      </div>
      <SureButton
        label="Reset"
        question="Reset what it has learned?"
        disabled={battles === 0 && !error}
        onSure={() => ask({ do: "forget", name })}
      >
        It starts your next new game knowing nothing about you.
      </SureButton>
    </div>
  );
}

function Enemy(props: PageProps & { difficulty: Difficulty }) {
  const { player, ask, difficulty } = props;
  const { name, summary, gold, win_rate } = difficulty;
  return (
    <div class="option">
      <label class="entry">
        <input
          type="radio"
          name="difficulty"
          checked={name === player.difficulty}
          onChange={() => ask({ do: "difficulty", name })}
        />
        <b>{titled(name)}</b>
        <small class="grow">
          {summary}
          {difficulty === player.difficulties[0] && <em class="news">Start here</em>}
        </small>
        {gold && <Gold amount={gold} />}
        {win_rate !== undefined && (
          <small class="figure" style={{ "--share": win_rate }}>{`${percent(win_rate)} won`}</small>
        )}
      </label>
      <Memory {...props} />
    </div>
  );
}

const groupOf = ({ own, win_rate }: Difficulty) =>
  own ? "Your own" : win_rate === undefined ? "Enemies that change" : "From easiest to hardest";

export function Options(props: PageProps) {
  const { difficulties } = props.player;
  return (
    <>
      <p class="help">
        The enemy of each new game, and its gold for a kill. “Won” is how often a bot that drives like an
        ordinary person makes ten kills, in the light tank. A saved game keeps its own enemy.
      </p>
      <fieldset class="entries enemies" aria-label="Enemy difficulty">
        {[...new Set(difficulties.map(groupOf))].flatMap((group) => [
          <h3 key={group}>{group}</h3>,
          ...difficulties
            .filter((one) => groupOf(one) === group)
            .map((one) => <Enemy key={one.name} difficulty={one} {...props} />),
        ])}
      </fieldset>
    </>
  );
}
