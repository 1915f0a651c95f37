import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

interface Titled {
  title: string;
  children: ComponentChildren;
}

export function Facts({ facts }: { facts: [string, ComponentChildren][] }) {
  return (
    <dl class="facts">
      {facts.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

/** A whole report. `facts` are the few things to know first, as pairs of a name and a value. */
export function Page({
  kicker,
  title,
  facts,
  children,
}: Titled & { kicker: string; facts: [string, ComponentChildren][] }) {
  const [sections, setSections] = useState<string[]>([]);
  useLayoutEffect(() => {
    setSections([...document.querySelectorAll("h2")].map((heading) => heading.textContent ?? ""));
    document.title = `${title} – ${kicker}`;
  }, [kicker, title]);
  return (
    <main>
      <header>
        <p class="kicker">Holmgang · {kicker}</p>
        <h1>{title}</h1>
        <Facts facts={facts} />
        <nav class="screen-only">
          {sections.map((section) => (
            <a key={section} href={`#${slug(section)}`}>
              {section}
            </a>
          ))}
        </nav>
      </header>
      {children}
    </main>
  );
}

/** As in an address: "Turn times" becomes "turn-times". */
export const slug = (title: string) => title.toLowerCase().replace(/[^a-z0-9]+/g, "-");

export function Section({ title, children }: Titled) {
  return (
    <section id={slug(title)}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

/** What the reader must not miss. */
export const Warning = ({ children }: { children: ComponentChildren }) => <p class="warning">{children}</p>;

/** The closing section, with the commands that make the same results. */
export function Reproduce({ commands, children }: { commands: string[]; children?: ComponentChildren }) {
  return (
    <Section title="To reproduce">
      <pre>{commands.join("\n")}</pre>
      {children}
    </Section>
  );
}
