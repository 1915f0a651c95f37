import { useState } from "preact/hooks";
import { Section } from "../reports/parts/Page";
import { useLoaded } from "../ui/hooks";
import { Problem } from "../ui/Problem";
import { api } from "./api";
import { Code } from "./Code";

/** For a student who has installed nothing, and so has no manual. */
export function Reference() {
  const { value, error } = useLoaded(api.reference, []);
  const [open, setOpen] = useState<string>();
  if (!value) return <Problem message={error} />;
  return (
    <>
      <Section title="What an agent can see and do">
        <p class="note">
          In Python, <code>me</code> has all that the classes <code>Player</code> and <code>Body</code> have.{" "}
          <code>_types.py</code> explains the rules, observations and orders, which have the same names in
          every language.
        </p>
        <Code files={value.files} open={open ?? value.files[0].path} onOpen={setOpen} />
      </Section>
      <Section title="This league's rules">
        <pre>
          {Object.entries(value.rules)
            .map(([name, setting]) => `${name} = ${JSON.stringify(setting)}`)
            .join("\n")}
        </pre>
      </Section>
    </>
  );
}
