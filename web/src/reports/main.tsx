import { type ComponentType, render } from "preact";
import { BalanceReport } from "./balance/BalanceReport";
import { CardReport } from "./card/CardReport";
import { ChainReport } from "./chain/ChainReport";
import { FeedbackReport } from "./feedback/FeedbackReport";
import { TournamentReport } from "./tournament/TournamentReport";

/** By the kind that the program names. Each takes the report's `data`. */
const kinds: Record<string, ComponentType<{ data: never }>> = {
  tournament: TournamentReport,
  chain: ChainReport,
  balance: BalanceReport,
  card: CardReport,
  feedback: FeedbackReport,
};

const { kind, data } = JSON.parse(document.getElementById("report")?.textContent ?? "");
const Report = kinds[kind];
render(<Report data={data as never} />, document.getElementById("app") as HTMLElement);
