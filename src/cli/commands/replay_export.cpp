#include "cli/options.hpp"
#include "cli/output.hpp"
#include "engine/replay/export.hpp"
#include "server/page.hpp"

namespace holmgang::cli {
namespace {

int export_replay(const Invocation& invocation) {
  const std::string input = invocation.text("FILE");
  const std::string output = invocation.text("--output");
  const std::string format = output_format(invocation, {".jsonl", ".csv", ".xml", ".html"});
  check_distinct(input, output);
  if (format == ".csv") {
    check_writable_as(output, "a replay's export",
                      [](std::string_view head) { return head.starts_with("type,time,details"); });
  } else {
    check_writable_as(output, format);
  }
  const auto disclosure = invocation.has("--logs") ? server::Disclosure::everything() : server::Disclosure{};
  const Replay replay = Replay::load(input);
  SafeFile file(output);
  with_place(input, [&] {
    if (format == ".jsonl") export_json_lines(replay, file);
    if (format == ".csv") export_csv(replay, file);
    if (format == ".xml") export_xml(replay, file);
    if (format == ".html")
      server::write_page(invocation.registry, replay, disclosure,
                         [&](std::string_view piece) { file.write(piece); });
  });
  file.commit();
  print_written(output, invocation.has("--json"));
  return 0;
}

}  // namespace

Command replay_export_command() {
  return {"replay export",
          "Write a replay as JSON Lines, CSV or XML, or as a page that plays it offline",
          {{"FILE", "", "A .hreplay file", Count::one},
           output_flag("A .jsonl, .csv, .xml or .html file"),
           {"--logs", "", "Put what agents printed, their refused orders and their errors into a page too"},
           json_flag()},
          "replay export m.hreplay -o m.jsonl",
          export_replay};
}

}  // namespace holmgang::cli
