import type { AgentEntry } from "../api";

/** The agents on offer, for a `select`. */
export function AgentOptions({ agents }: { agents: AgentEntry[] }) {
  return (
    <>
      {agents.map(({ name, own }) => (
        <option key={name} value={name}>
          {own ? `${name} (yours)` : name}
        </option>
      ))}
    </>
  );
}
