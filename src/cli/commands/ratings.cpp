#include <fmt/core.h>

#include <algorithm>

#include "cli/chain_options.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"
#include "cli/rating_table.hpp"
#include "core/text.hpp"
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
  for (const lab::FaultSummary& faults : results.faults()) {
    print_warning(fmt::format("{} had faults in {} of its matches, and crashed in {}.",
                              in_quotes(results.agent(faults.agent).label()), faults.faulty_matches,
                              faults.crashes));
  }
  return tally;
}

lab::ResultTally tally_from_csv(const std::string& path) {
  lab::CsvResults results = lab::tally_csv(CsvReader::open(path));
  if (results.self_matches > 0 && results.tally.pairings() == 0)
    throw InputError(path + ": in every row an agent meets itself");
  if (results.self_matches > 0)
    print_warning(
        fmt::format("Left out {} in which an agent meets itself.", counted(results.self_matches, "row")));
  return std::move(results.tally);
}

/// In a file typed by hand, a slip would silently split one agent's results in two.
void warn_of_similar_names(const lab::Ratings& ratings) {
  std::map<std::string, std::string> by_plain_form;
  for (const lab::Rating& rating : ratings.agents) {
    const std::string plain = lower_case(rating.name.substr(0, rating.name.find_last_not_of(".,;") + 1));
    if (const auto [other, is_new] = by_plain_form.emplace(plain, rating.name); !is_new) {
      print_warning(fmt::format("{} and {} are rated as different agents.", in_quotes(other->second),
                                in_quotes(rating.name)));
    }
  }
}

void warn_of_garbled_names(const lab::Ratings& ratings) {
  const auto garbled = std::ranges::find_if(
      ratings.agents, [](const lab::Rating& rating) { return printable(rating.name) != rating.name; });
  if (garbled != ratings.agents.end()) warn_of_lost_letters(garbled->name);
}

int rate_file(const Invocation& invocation) {
  const std::string path = invocation.text("DB|CSV");
  const bool is_database = lab::is_database_file(path), with_retired = invocation.has("--retired");
  if (with_retired && !is_database) throw InputError("--retired: " + path + " is not a results database");
  const lab::ResultTally tally = is_database ? tally_from_database(path, with_retired) : tally_from_csv(path);
  if (tally.pairings() == 0) throw InputError(path + ": it holds no results");

  std::optional<std::string> anchor;
  if (invocation.has("--anchor")) anchor = invocation.text("--anchor");
  const lab::Ratings ratings = with_place(path, [&] { return rate(tally, anchor); });
  if (invocation.has("--json")) {
    print_json(Value::Object{{"ratings", ratings_json(ratings)},
                             {"groups", ratings.groups},
                             {"notes", list_json(caveats_of(ratings))}});
  } else {
    print_ratings(ratings);
  }
  warn_of_caveats(ratings);
  if (!is_database) {
    warn_of_similar_names(ratings);
    warn_of_garbled_names(ratings);
  }
  return 0;
}

}  // namespace

Command ratings_command() {
  return {
      "ratings",
      "Rate agents on the Elo scale, with 95% intervals",
      {{"DB|CSV", "", "A tournament's database, or a CSV file with the columns a, b and result", Count::one},
       {"--anchor", "NAME", "The agent that has 0; by default the mean is 0"},
       {"--retired", "", "Rate a database's retired versions too, as NAME@VERSION"},
       json_flag()},
      "ratings results.db --anchor basic",
      rate_file};
}

}  // namespace holmgang::cli
