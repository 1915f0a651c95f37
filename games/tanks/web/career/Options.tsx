import { counted, Problem, titled } from "holmgang";
import { SureButton } from "./parts";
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

export function Options(props: PageProps) {
  const { player, ask } = props;
  return (
    <>
      <p>The enemy of each new game. A saved game keeps its own.</p>
      <fieldset class="entries" aria-label="Enemy difficulty">
        {player.difficulties.map((difficulty) => {
          const { name, summary } = difficulty;
          return (
            <div key={name} class="option">
              <label class="entry">
                <input
                  type="radio"
                  name="difficulty"
                  checked={name === player.difficulty}
                  onChange={() => ask({ do: "difficulty", name })}
                />
                <b>{titled(name)}</b>
                <small class="grow">{summary}</small>
              </label>
              <Memory difficulty={difficulty} {...props} />
            </div>
          );
        })}
      </fieldset>
    </>
  );
}
