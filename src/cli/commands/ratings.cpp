#include <fmt/ranges.h>

#include <algorithm>

#include "cli/chain_options.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"
#include "cli/rating_table.hpp"
#include "cli/task_options.hpp"
#include "holmgang/core/text.hpp"
#include "holmgang/core/unicode.hpp"
#include "lab/stats/result_files.hpp"

namespace holmgang::cli {
namespace {

lab::ResultTally tally_from_database(const std::string& path, bool with_retired) {
  const lab::ResultsReader results(path);
  lab::ResultTally tally =
      tally_database(results, with_retired ? lab::Versions::all : lab::Versions::current);
  if (tally.pairings() == 0 && results.count_matches(lab::Versions::all) > 0)
    throw InputError(path + ": every match has a retired agent; add --retired to rate those too");
  if (results.tournament().role)
    print_warning("The agents kept their roles, so a role's advantage is part of their ratings.");
  warn_of_changed_task(results.tournament().task, results.tournament().task_changes);
  for (const lab::FaultSummary& faults : results.faults()) {
    print_warning(fmt::format("{} had faults in {} of its matches, and crashed in {}.",
                              in_quotes(results.agent(faults.agent).label()), faults.faulty_matches,
                              faults.crashes));
  }
  return tally;
}

/// A sentence for each kind of match that is not rated.
std::vector<std::string> left_out_notes(const lab::FileResults& results) {
  std::vector<std::string> notes;
  const auto add = [&](std::int64_t count, const std::string& which) {
    if (count > 0) notes.push_back(fmt::format("Left out {} {}.", counted(count, "game"), which));
  };
  std::vector<std::string> statuses;
  statuses.reserve(results.statuses.size());
  for (const auto& [status, count] : results.statuses)
    statuses.push_back(fmt::format("{} with {}", count, status));
  add(results.unplayed, fmt::format("not yet played or not finished{}{}", statuses.empty() ? "" : ": ",
                                    fmt::join(statuses, ", ")));
  add(results.self_matches, "in which an agent meets itself");
  add(results.unnamed, "with an unknown player");
  return notes;
}

lab::FileResults results_to_rate(const Invocation& invocation, const std::string& path, bool is_database) {
  const bool with_retired = invocation.has("--retired"), has_columns = invocation.has("--columns");
  if (with_retired && !is_database) throw InputError("--retired: " + path + " is not a results database");
  if (has_columns && is_database) throw InputError("--columns: " + path + " is a results database, not CSV");
  lab::FileResults results;
  if (is_database) {
    results.tally = tally_from_database(path, with_retired);
  } else {
    const auto parse = [&] { return lab::parse_columns(invocation.text("--columns")); };
    results =
        lab::tally_file(path, has_columns ? with_place("--columns", parse) : std::vector<lab::NamedColumn>());
  }
  if (results.tally.pairings() > 0) return results;
  std::string message = path + ": it holds no results";
  for (const std::string& note : left_out_notes(results))
    message += (message.ends_with('.') ? " " : ". ") + note;
  throw InputError(message);
}

void print_ratings_document(const lab::Ratings& ratings, const lab::FileResults& results) {
  std::vector<std::string> notes = caveats_of(ratings);
  std::ranges::move(left_out_notes(results), std::back_inserter(notes));
  Value::Object columns;
  for (const auto& [role, heading] : results.columns) columns.push_back({role, heading});
  Value document = Value::Object{{"ratings", ratings_json(ratings)},
                                 {"groups", ratings.groups},
                                 {"notes", list_json(notes)},
                                 {"columns", columns.empty() ? Value() : Value(columns)},
                                 {"left_out", Value::Object{{"unplayed", results.unplayed},
                                                            {"self_matches", results.self_matches},
                                                            {"unnamed", results.unnamed}}}};
  const Value cycles = cycles_json(ratings);
  for (const auto& [key, value] : cycles.object()) document.set(key, value);
  print_json(document);
}

/// Without what typists vary: case, a last stop, and the full-width letters of East Asian keyboards.
std::string plain_form(std::string_view name) {
  constexpr std::int32_t wide_first = 0xff01, wide_last = 0xff5e, wide_space = 0x3000;
  std::string plain;
  while (!name.empty()) {
    const auto [code, bytes] = take_character(name);
    if (code >= wide_first && code <= wide_last) {
      plain += static_cast<char>('!' + code - wide_first);
    } else {
      plain += code == wide_space ? " " : bytes;
    }
  }
  return lower_case(plain.substr(0, plain.find_last_not_of(".,;") + 1));
}

/// In a file typed by hand, a slip would silently split one agent's results in two.
void warn_of_similar_names(const lab::Ratings& ratings) {
  std::map<std::string, std::string> by_plain_form;
  for (const lab::Rating& rating : ratings.agents) {
    const std::string plain = plain_form(rating.name);
    if (const auto [other, is_new] = by_plain_form.emplace(plain, rating.name); !is_new) {
      print_warning(fmt::format("{} and {} are rated as different agents.", in_quotes(other->second),
                                in_quotes(rating.name)));
    }
  }
}

int rate_file(const Invocation& invocation) {
  const std::string path = invocation.text("DB|CSV");
  const bool is_database = lab::is_database_file(path);
  const lab::FileResults results = results_to_rate(invocation, path, is_database);

  std::optional<std::string> anchor;
  if (invocation.has("--anchor")) anchor = invocation.text("--anchor");
  const lab::Ratings ratings = with_place(path, [&] { return rate(results.tally, anchor); });
  if (invocation.has("--json")) {
    print_ratings_document(ratings, results);
  } else {
    print_ratings(ratings);
  }
  warn_of_caveats(ratings);
  if (!results.columns.empty()) print_note("Read the columns " + lab::columns_text(results.columns));
  for (const std::string& note : left_out_notes(results)) print_note(note);
  if (!is_database) warn_of_similar_names(ratings);
  return 0;
}

}  // namespace

Command ratings_command() {
  return {
      "ratings",
      "Rate agents on the Elo scale, with 95% intervals",
      {{"DB|CSV", "", "A tournament's database, or results as CSV or PGN", Count::one},
       {"--anchor", "NAME", "The agent that has 0; by default the mean is 0"},
       {"--columns", "ROLE=HEADING,...",
        "The columns of a CSV file, as in a=Home,b=Away,result=FT. The roles are a and b with result, "
        "winner, or score_a and score_b; or winner and loser. If winner holds numbers, add codes=A/B/DRAW"},
       {"--retired", "", "Rate a database's retired versions too, as NAME@VERSION"},
       json_flag()},
      "ratings results.db --anchor basic",
      rate_file};
}

}  // namespace holmgang::cli
