#include "cli/options.hpp"
#include "cli/output.hpp"
#include "core/files.hpp"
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
  const lab::ResultsReader results(invocation.text("DB"));
  std::optional<std::string> anchor;
  if (invocation.has("--anchor")) anchor = invocation.text("--anchor");
  if (invocation.has("--output")) write_file(output, lab::tournament_page(results, anchor));
  invocation.has("--json") ? print_json(lab::report_data(results, anchor)) : print_written(output, false);
  return 0;
}

}  // namespace

Command report_command() {
  return {"report",
          "Write a tournament's report as one offline page",
          {{"DB", "", "A results database", Count::one},
           {"-o,--output", "FILE", "An .html file"},
           {"--anchor", "NAME", "The agent whose rating is 0; by default the mean is 0"},
           json_flag()},
          "report results.db -o report.html",
          write_tournament_report};
}

}  // namespace holmgang::cli
