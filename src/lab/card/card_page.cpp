#include "lab/card/card_page.hpp"

#include <fmt/core.h>

#include "holmgang/core/archive.hpp"
#include "hosting/programs/command_line.hpp"
#include "lab/card/findings.hpp"
#include "lab/report/path_redactor.hpp"
#include "lab/report/report_page.hpp"
#include "lab/tournament/rebuilt_replay.hpp"

namespace holmgang::lab {
namespace {

Value text_or_null(const std::string& text) { return text.empty() ? Value() : Value(text); }

Value card_row_details(const CardRow& row) {
  const PairRecord record = row.record();
  Value settings = Value::Object{};
  for (const Setting& setting : row.settings) settings.set(setting.key, setting.value);
  const ai::Estimate& difference = row.difference;
  return Value::Object{
      {"name", row.name},
      {"trick", row.is_trick},
      {"wins", record.wins},
      {"draws", record.draws},
      {"losses", record.losses},
      {"settings", settings},
      {"difference",
       Value::Object{{"value", difference.value}, {"low", difference.low}, {"high", difference.high}}}};
}

Value findings_json(const Card& card, bool errors) {
  Value::List listed;
  for (const auto& [kind, text, example] : findings_of(card)) {
    listed.emplace_back(Value::Object{{"kind", std::string(name_of(kind))},
                                      {"text", text},
                                      {"match", example ? Value(example->id) : Value()},
                                      {"error", example && errors ? text_or_null(example->error) : Value()}});
  }
  return listed;
}

Value typical_loss_json(const Card& card) {
  const std::optional<TypicalLoss> loss = typical_loss(card);
  if (!loss) return {};
  return Value::Object{{"match", loss->match.id},
                       {"opponent", loss->opponent},
                       {"score", loss->match.score},
                       {"opponent_score", loss->match.rival_score},
                       {"crashed", loss->match.faults.crashed}};
}

/// Of the agent's team in each fault's example. Opponents are built in, and have none.
Value fault_logs_json(const Card& card, const ResultsReader& results) {
  Value logs = Value::Object{};
  for (const Finding& finding : findings_of(card)) {
    if (!finding.example) continue;
    for (const LogRecord& log : results.logs(finding.example->id))
      logs.set(std::to_string(log.match), log.text);
  }
  return logs;
}

}  // namespace

std::string inner_replay_page(const std::function<void(const TextSink&)>& write) {
  constexpr std::size_t most_bytes = 12'000'000;
  std::string page;
  try {
    write([&](std::string_view text) {
      page += text;
      if (page.size() > most_bytes) throw InputError("it is too large");
    });
  } catch (const InputError&) {
    return "";
  }
  return page;
}

Value card_json(const Card& card, const TournamentRecord& record, bool errors) {
  Value json = Value::Object{{"game", record.game},
                             {"agent", card.agent},
                             {"role", text_or_null(card.plan.role_name)},
                             {"findings", findings_json(card, errors)}};
  Value sections = Value::Object{};
  for (const CardSection section : card_sections) {
    Value::List rates, details;
    for (const CardRow* row : card.rows_of(section)) {
      const ai::Estimate rate = row->record().win_rate();
      rates.emplace_back(Value::Object{{"name", row->name},
                                       {"win_rate", rate.value},
                                       {"low", rate.low},
                                       {"high", rate.high},
                                       {"matches", row->matches.size()}});
      details.push_back(card_row_details(*row));
    }
    json.set(name_of(section), rates);
    Value baseline, notes = Value::List{};
    if (card.baselines.contains(section)) baseline = card.baseline_of(section).name;
    if (card.plan.notes.contains(section)) notes = to_value(ref_to(card.plan.notes.at(section)));
    sections.set(name_of(section),
                 Value::Object{{"baseline", baseline}, {"rows", details}, {"notes", notes}});
  }
  json.set("details", sections);
  json.set("typical_loss", typical_loss_json(card));
  json.set("seed", record.seed);
  json.set("task", text_or_null(record.task));
  json.set("task_changes", to_value(ref_to(record.task_changes)));
  return json;
}

void write_card_page(const Registry& registry, Card card, const ResultsReader& results,
                     const CardPageOptions& options, const TextSink& sink) {
  const TournamentRecord& record = results.tournament();
  const PathRedactor redactor(std::filesystem::absolute(results.path()).parent_path());
  card.agent = redactor.argument(card.agent);
  for (CardRow& row : card.rows) row.name = redactor.argument(row.name);
  for (auto& [section, notes] : card.plan.notes) {
    for (std::string& note : notes) note = redactor.shell_line(note);
  }
  const std::optional<TypicalLoss> loss = typical_loss(card);
  const std::string replay = inner_replay_page([&](const TextSink& inner) {
    if (loss && options.write_replay_page)
      options.write_replay_page(Replay::decode(rebuild_replay(registry, results, loss->match.id)), inner);
  });

  Value data = card_json(card, record, options.logs);
  data.set("seats", card.plan.seats);
  data.set("partner_seats", card.plan.partner_seats());
  data.set("map", record.map_hash.empty() ? Value() : Value(redactor.argument(record.map)));
  data.set("database", shell_quoted(results.path().filename().string()));
  data.set("command", redactor.command(record.command));
  data.set("logs", options.logs ? fault_logs_json(card, results) : Value::Object{});
  data.set("replay_page", text_or_null(replay));
  write_report_page("card", [&](JsonStream& json) { json.value(data); }, sink, replay);
}

}  // namespace holmgang::lab
