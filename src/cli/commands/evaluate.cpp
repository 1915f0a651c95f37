#include <fmt/core.h>

#include "cli/hosting_options.hpp"
#include "cli/interruption.hpp"
#include "cli/lab_options.hpp"
#include "cli/lineup_options.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"
#include "cli/task_options.hpp"
#include "cli/tournament_run.hpp"
#include "holmgang/core/files.hpp"
#include "holmgang/core/text.hpp"
#include "hosting/programs/command_line.hpp"
#include "lab/card/card_page.hpp"
#include "lab/card/card_run.hpp"
#include "lab/card/findings.hpp"
#include "server/page.hpp"

namespace holmgang::cli {
namespace {

constexpr int default_card_matches = 100;

Argument with_flag() {
  return {"--with", "AGENT", "Another partner to give some of its seats to (repeatable)", Count::any};
}

void print_card_section(const lab::Card& card, lab::CardSection section) {
  const auto percent = [](double share) { return fmt::format("{:.1f}%", 100 * share); };
  std::vector<Row> table{{name_of(section), "wins", "95% low", "high", "draws", "matches"}};
  if (card.baselines.contains(section)) {
    table.front().front() = fmt::format("{}, against {}", name_of(section), card.baseline_of(section).name);
  }
  for (const lab::CardRow* row : card.rows_of(section)) {
    const ai::Estimate rate = row->record().win_rate();
    table.push_back({(section == lab::CardSection::ablations ? "  without " : "  ") + row->name,
                     percent(rate.value), percent(rate.low), percent(rate.high), row->record().draws,
                     row->matches.size()});
  }
  fmt::print("\n");
  table.size() > 1 ? print_table(table) : fmt::print("{}\n", name_of(section));
  if (!card.plan.notes.contains(section)) return;
  for (const std::string& note : card.plan.notes.at(section)) fmt::print("  {}\n", printable(note));
}

void print_card(const Invocation& invocation, const lab::Card& card, const lab::Tournament& tournament,
                std::int64_t played_now) {
  const lab::TournamentRecord& record = tournament.record();
  const std::string program = shell_quoted(invocation.started_as);
  const std::string file = printable(shell_quoted(tournament.database().string()));
  fmt::print("{} in {}{}, seed {}: {} matches, {} of them new\n\n", printable(card.agent),
             record.task.empty() ? record.game : record.task,
             card.plan.role ? " as " + card.plan.role_name : "", record.seed,
             std::ssize(card.rows) * record.matches_per_pair, played_now);
  for (const auto& [kind, text, example] : findings_of(card)) {
    fmt::print("- {}\n", printable(text));
    if (!example) continue;
    if (!example->error.empty()) fmt::print("    {}\n", printable(example->error));
    fmt::print("    {} results {} --match {}\n", program, file, example->id);
  }
  for (const lab::CardSection section : lab::card_sections) print_card_section(card, section);
  fmt::print("\n");
  if (const std::optional<lab::TypicalLoss> loss = typical_loss(card))
    fmt::print("A typical loss, to {}: {} watch {} --match {}\n", loss->opponent, program, file,
               loss->match.id);
  fmt::print("Results: {}\n", printable(tournament.database().string()));
  if (invocation.has("--output")) fmt::print("Page: {}\n", printable(invocation.text("--output")));
}

void save_card_page(const Invocation& invocation, const lab::Card& card, const lab::ResultsReader& results) {
  const bool logs = invocation.has("--logs");
  const auto write_replay_page = [&](const Replay& replay, const lab::TextSink& sink) {
    server::write_page(invocation.registry, replay,
                       logs ? server::Disclosure::everything() : server::Disclosure{}, sink);
  };
  SafeFile page(invocation.text("--output"));
  write_card_page(invocation.registry, card, results, {logs, write_replay_page},
                  [&](std::string_view text) { page.write(text); });
  page.commit();
}

void evaluate_agent(const Invocation& invocation, std::optional<InterruptionGuard>& guard) {
  if (invocation.has("--output")) {
    check_writable_as(invocation.text("--output"), ".html");
    if (invocation.has("--db") &&
        whole_path(invocation.text("--db")) == whole_path(invocation.text("--output")))
      throw InputError("--db and -o name the same file");
  }
  lab::TournamentSpec spec =
      tournament_spec_from(invocation, "evaluate", {with_flag()}, default_card_matches);
  const lab::CardPlan plan =
      card_plan_of(invocation.registry, spec.conditions, spec.role, invocation.all("--with"));
  if (invocation.has("--with") && plan.partners.empty())
    print_warning("--with is left out, because the team has one seat");
  guard.emplace();
  const lab::Lineup lineup =
      lineup_from(invocation, spec.conditions, plan.entrants(invocation.text("AGENT")));
  comment_on_lineup(invocation, lineup, spec.format);
  spec.entrants = lineup.entrants();
  spec.conditions.snapshots = lineup.snapshots();
  lab::CardRun run(invocation.registry, plan, spec);
  const lab::Tournament& tournament = run.tournament();
  const std::int64_t played_now = enrol_and_play(invocation, lineup, tournament, RunSteps(run));

  const lab::Card card = run.card();
  if (invocation.has("--output")) save_card_page(invocation, card, tournament.results());
  if (!invocation.has("--json")) return print_card(invocation, card, tournament, played_now);
  Value json = card_json(card, tournament.record(), true);
  json.set("played_now", played_now);
  json.set("database", tournament.database().string());
  print_json(json);
}

int run_evaluate(const Invocation& invocation) {
  return run_interruptibly([&](auto& guard) { evaluate_agent(invocation, guard); });
}

}  // namespace

Command evaluate_command() {
  return {
      "evaluate", "Find what an agent is good at, and write its report card; run it again to resume",
      with_lab_flags({{"GAME", "", "See `holmgang list games`", Count::one},
                      {"AGENT", "", agent_help, Count::one},
                      {"--matches", "N",
                       fmt::format("For each row of the card, rounded up to an even number; by default {}",
                                   default_card_matches)},
                      with_flag(),
                      {"-o,--output", "FILE", "Write the card as one offline .html page"},
                      {"--logs", "", "Put the agent's errors and logs into the page"},
                      task_flag("Play by this task's rules"),
                      {"--role", "TEAM", "Where roles differ, the agent's team; by default the first"},
                      no_sandbox_flag(),
                      {"--db", "FILE",
                       "The results database; by default GAME-card-XXXXXX.db, named after the settings"}}),
      "evaluate paintbol heuristic -o card.html", run_evaluate};
}

}  // namespace holmgang::cli
