#include <fmt/core.h>

#include "cli/interruption.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"
#include "holmgang/core/text.hpp"
#include "league/feedback/feedback.hpp"

namespace holmgang::cli {
namespace {

void print_feedback_files(const std::vector<league::FeedbackFile>& files, const std::filesystem::path& folder,
                          bool as_json) {
  const std::string index = folder / league::feedback_index_name;
  if (!as_json) {
    fmt::print("Wrote a page for each student into {}, {} in all.\n{} lists them for a mail merge.\n",
               printable(folder.string()), files.size(), printable(index));
    return;
  }
  Value::List students;
  students.reserve(files.size());
  for (const auto& [student, path] : files)
    students.emplace_back(Value::Object{{"name", student}, {"file", path.string()}});
  print_json(Value::Object{{"index", index}, {"students", students}});
}

int write_league_feedback(const Invocation& invocation) {
  const league::League opened(invocation.registry, invocation.text("DIR"));
  const std::filesystem::path folder = invocation.text("--output");
  return run_interruptibly([&](std::optional<InterruptionGuard>& guard) {
    guard.emplace();
    const league::FeedbackOptions options{!invocation.has("--no-replays"), InterruptionGuard::throw_if_noted};
    print_feedback_files(league::write_feedback(opened, folder, options), folder, invocation.has("--json"));
  });
}

}  // namespace

Command league_feedback_command() {
  return {"league feedback",
          "Write an offline page for each student, with their mark, findings and errors",
          {{"DIR", "", "The league's folder", Count::one},
           {"-o,--output", "FOLDER", "Where to write the pages and their index", Count::one},
           {"--no-replays", "", "Leave out the loss to watch, which is most of a page's size"},
           json_flag()},
          "league feedback class -o feedback",
          write_league_feedback};
}

}  // namespace holmgang::cli
