#include "league/site/source_files.hpp"

#include "core/encodings.hpp"
#include "holmgang/core/text.hpp"
#include "hosting/programs/python_sdk.hpp"
#include "league/kits/kit.hpp"

namespace holmgang::league {
namespace {

Value blamed_line_of(const League& league, const Submission& submission) {
  Files agent;
  try {
    agent = as_agent(league.game(), league.files(submission.id));
  } catch (const InputError&) {
    return {};  // This is the upload's error, and it has no line.
  }
  const std::optional<SourceLine> place = locate_error(submission.error + "\n" + submission.log, agent);
  if (!place) return {};
  const std::vector<std::string_view> lines = split(agent[place->file], '\n');
  if (std::cmp_greater(place->line, lines.size())) return {};
  return Value::Object{{"file", place->file},
                       {"line", place->line},
                       {"source", std::string(lines[place->line - 1])},
                       {"message", submission.error}};
}

}  // namespace

Value source_files_of(const Files& files) {
  constexpr std::size_t most_data_bytes = std::size_t{64} << 10U;
  std::size_t room = std::size_t{2} << 20U;
  Value::List sources;
  sources.reserve(files.size());
  for (const auto& [path, bytes] : files) {
    const bool fits = bytes.size() <= room && (is_code(path) || bytes.size() <= most_data_bytes);
    const bool is_shown = fits && is_utf8(bytes) && bytes.find('\0') == std::string::npos;
    if (is_shown) room -= bytes.size();
    sources.emplace_back(Value::Object{{"path", path}, {"text", is_shown ? Value(bytes) : Value()}});
  }
  return sources;
}

Value reference_files_of(const League& league) {
  const std::string module = python_module_of(league.game());
  const TextFiles sdk = python_sdk(league.registry());
  Value::List sources;
  for (const std::string& path :
       std::vector<std::string>{module + "/_player.py", module + "/_types.py", "_sdk/body.py",
                                "_sdk/player.py", "agent.py", "geometry.py"}) {
    if (sdk.contains(path)) sources.emplace_back(Value::Object{{"path", path}, {"text", sdk.at(path)}});
  }
  return sources;
}

Files files_from_editor(const Value& sources, const Files& base) {
  Listing listing;
  listing.reserve(sources.list().size());
  for (const Value& source : sources.list()) {
    const std::string& path = source["path"].text();
    const bool is_kept = source["text"].is_null();
    if (is_kept && !base.contains(path)) throw InputError(in_quotes(path) + " has no text");
    const std::string* bytes = is_kept ? &base.at(path) : &source["text"].text();
    listing.push_back({path, bytes->size(), [bytes] { return *bytes; }});
  }
  return unpack_listing(listing);
}

Value diagnosis_of(const League& league, const Submission& submission) {
  return Value::Object{{"log", submission.log}, {"fault", blamed_line_of(league, submission)}};
}

}  // namespace holmgang::league
