import type { ComponentChildren } from "preact";
import { fixed, significant } from "../parts/numbers";
import { Page, Reproduce, Section, Warning } from "../parts/Page";
import { FindingItem, Watch } from "./parts";
import { type RateRow, Rates } from "./Rates";
import type { Card, SectionName } from "./types";

const watchCommand = (card: Card, match: number) =>
  `${card.command.split(" ")[0]} watch ${card.database} --match ${match}`;

function Findings(card: Card) {
  return (
    <Section title="Findings">
      <ul class="findings">
        {card.findings.map(({ kind, text, match, error }) => (
          <FindingItem key={text} kind={kind}>
            {text}
            {match !== null && (
              <pre>{[watchCommand(card, match), error, card.logs[match]].filter(Boolean).join("\n\n")}</pre>
            )}
          </FindingItem>
        ))}
      </ul>
    </Section>
  );
}

function TypicalLoss(card: Card) {
  const { typical_loss: loss, replay_page: page } = card;
  return (
    <Section title="A typical loss">
      {loss ? (
        <>
          <p>
            In match {loss.match} it {loss.crashed ? "crashed, and lost" : "lost"} to {loss.opponent}, with a
            score of {significant(loss.score, 4)} to {significant(loss.opponent_score, 4)}. Of its losses to
            that opponent, this one has the median margin.
          </p>
          {page && <Watch page={page} />}
          <p class="note">With the results database, this plays it in Holmgang:</p>
          <pre>{watchCommand(card, loss.match)}</pre>
        </>
      ) : (
        <p>It lost no match to any opponent.</p>
      )}
    </Section>
  );
}

interface Part {
  card: Card;
  name: SectionName;
  title: string;
  head: string;
  label?(name: string): string;
  /** What the rows are. It is left out if there are none. */
  children: ComponentChildren;
}

function CardSection({ card, name, title, head, label = (text) => text, children }: Part) {
  const { baseline, rows, notes } = card.details[name];
  const shown = rows.map(
    (details, index): RateRow => ({
      rate: card[name][index],
      label: label(details.name),
      aside: details.trick
        ? "a cheap trick"
        : Object.entries(details.settings)
            .map((setting) => setting.join("="))
            .join(", "),
      details,
      inverted: name === "ablations",
    }),
  );
  return (
    <Section title={title}>
      {shown.length > 0 && (
        <>
          <p>
            {children} {baseline !== null && `They play against the bot “${baseline}”.`}
          </p>
          <Rates head={head} rows={shown} baseline={card.opponents.find((rate) => rate.name === baseline)} />
        </>
      )}
      {notes.map((note) => (
        <p key={note} class={shown.length > 0 ? "note" : undefined}>
          {note}
        </p>
      ))}
    </Section>
  );
}

export function CardReport({ data: card }: { data: Card }) {
  const { matches } = card.opponents[0];
  const facts: [string, ComponentChildren][] = [
    card.task ? ["Task", card.task] : ["Game", card.game],
    ["Matches in each row", fixed(matches)],
    ["Maps", card.map ?? "Test maps"],
    ["Seed", card.seed],
  ];
  if (card.role) facts.splice(1, 0, ["Role", card.role]);
  return (
    <Page kicker="Report card" title={card.agent} facts={facts}>
      {card.task_changes.length > 0 && (
        <Warning>These are not results of the task: {card.task_changes.join("; ")}.</Warning>
      )}
      <Findings {...card} />
      <TypicalLoss {...card} />
      <CardSection card={card} name="opponents" title="Opponents" head="Against">
        How does it do against each rung of the ladder, and each cheap trick?
      </CardSection>
      <CardSection
        card={card}
        name="ablations"
        title="Ablations"
        head="Playing"
        label={(name) => `Without ${name}`}
      >
        What does it use? Each row takes one thing away from its own seats only. A fall shows that it uses
        that.
      </CardSection>
      <CardSection
        card={card}
        name="partners"
        title="Partners"
        head="Playing"
        label={(name) => `With ${name}`}
      >
        Can it work with strangers? A partner takes the last {card.partner_seats} of its {card.seats} seats.
        The partner's own strength moves the result too.
      </CardSection>
      <CardSection card={card} name="maps" title="Maps" head="Playing" label={(name) => `On ${name} maps`}>
        Does it hold on other ground? A change may come from its opponent's strengths as well as its own.
      </CardSection>
      <Reproduce commands={[card.command]}>
        <p class="note">
          Every row has the same seeds, so a change is measured match against match. A change is in percentage
          points, and W–D–L counts wins, draws and losses. A draw is no win. Each win rate has its 95%
          interval. Findings, colours and changes rest on wider intervals, which all hold together with 95%
          confidence. Where no difference is shown, more matches may yet show one.
        </p>
      </Reproduce>
    </Page>
  );
}
