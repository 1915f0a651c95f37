#include "cli/options.hpp"
#include "cli/output.hpp"
#include "engine/replay/spool.hpp"
#include "holmgang/core/files.hpp"
#include "holmgang/core/text.hpp"
#include "lab/report/tournament_report.hpp"

namespace holmgang::cli {
namespace {

int write_tournament_report(const Invocation& invocation) {
  const std::string output = invocation.text("--output");
  if (invocation.has("--output")) {
    check_distinct(invocation.text("DB"), output);
    check_writable_as(output, ".html");
  } else if (!invocation.has("--json")) {
    throw InputError("name the page with -o FILE.html, or ask for its data with --json");
  }
  if (const std::string name = lower_case(invocation.text("DB"));
      name.ends_with(".csv") || name.ends_with(".pgn"))
    throw InputError(invocation.text("DB") +
                     ": a report needs a tournament's database; `ratings` reads this file");
  lab::ReportOptions options{.logs = invocation.has("--logs")};
  if (invocation.has("--anchor")) options.anchor = invocation.text("--anchor");
  Spool json;
  {
    const lab::ResultsReader results(invocation.text("DB"));
    if (invocation.has("--output")) {
      SafeFile page(output);
      write_tournament_page(results, options, [&](std::string_view text) { page.write(text); });
      page.commit();
    }
    if (invocation.has("--json"))
      write_report_json(results, options, [&](std::string_view text) { json.append(text); });
  }
  invocation.has("--json") ? print_json(json) : print_written(output, false);
  return 0;
}

}  // namespace

Command report_command() {
  return {"report",
          "Write a tournament's report as one offline page",
          {{"DB", "", "A results database", Count::one},
           {"-o,--output", "FILE", "An .html file"},
           {"--anchor", "NAME", "The agent whose rating is 0; by default the mean is 0"},
           {"--logs", "", "Include faulty agents' errors and the ends of their logs"},
           json_flag()},
          "report results.db -o report.html",
          write_tournament_report};
}

}  // namespace holmgang::cli
