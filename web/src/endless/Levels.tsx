// The switches and the key that the studio's comparison and Training share.
import { css } from "../scene/overlay";
import { counted } from "../text";
import type { Tally } from "./chunks";
import { type Look, levelColour } from "./materials";

export function LookSwitches({ look, onChange }: { look: Look; onChange(look: Look): void }) {
  const toggle = (key: keyof Look, label: string) => (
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

export const sumOf = (tallies: Tally[], key: "chunks" | "triangles") =>
  tallies.reduce((total, tally) => total + tally[key], 0);

export function totalOf(tallies: Tally[]): string {
  return `${counted(sumOf(tallies, "chunks"), "chunk")} · ${counted(sumOf(tallies, "triangles"), "triangle")}`;
}

export function LevelKey({ tallies }: { tallies: Tally[] }) {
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
            <td class="key" style={{ "--team": css(levelColour(step)) }}>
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
