// Shows how endless terrain is cut into chunks and levels of detail.
import { cssColour } from "../scene/overlay";
import type { ChunkLook, Tally } from "./chunks";
import { levelColour } from "./materials";

export function DetailSwitches({ look, onChange }: { look: ChunkLook; onChange(look: ChunkLook): void }) {
  const toggle = (key: keyof ChunkLook, label: string) => (
    <button type="button" aria-pressed={look[key]} onClick={() => onChange({ ...look, [key]: !look[key] })}>
      {label}
    </button>
  );
  return (
    <fieldset class="choice" aria-label="Show">
      {toggle("levels", "Levels of detail")}
      {toggle("wireframe", "Wireframe")}
    </fieldset>
  );
}

export function DetailKey({ tallies }: { tallies: Tally[] }) {
  return (
    <table class="panel level-key">
      <thead>
        <tr>
          <th>Every</th>
          <th>Chunks</th>
          <th>Triangles</th>
        </tr>
      </thead>
      <tbody>
        {tallies.map(({ step, chunks, triangles }) => (
          <tr key={step}>
            <td class="key" style={{ "--team": cssColour(levelColour(step)) }}>
              {step} m
            </td>
            <td>{chunks}</td>
            <td>{triangles.toLocaleString("en")}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
