#include "league/kits/main_file.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/erase.hpp>
#include <functional>
#include <set>

#include "holmgang/core/error.hpp"
#include "holmgang/core/text.hpp"
#include "hosting/preset.hpp"
#include "hosting/programs/manifest.hpp"

namespace holmgang::league {
namespace {

using Candidates = std::vector<const SourceFile*>;
using SourceTest = std::function<bool(const SourceFile&)>;

std::string stem_of_source(const SourceFile& source) { return std::filesystem::path(source.path).stem(); }
std::ptrdiff_t depth_of_source(const SourceFile* source) { return std::ranges::count(source->path, '/'); }

Candidates those_that(Candidates all, const SourceTest& passes) {
  std::erase_if(all, [&](const SourceFile* source) { return !passes(*source); });
  return all;
}

/// All of them, if none passes.
Candidates preferring(const Candidates& all, const SourceTest& passes) {
  const Candidates some = those_that(all, passes);
  return some.empty() ? all : some;
}

/// Also as a copy is, such as "bot (1)", "bot-2" or "bot - Copy". Nothing says which of them is the latest.
bool is_called_bot(const SourceFile& source) {
  const std::string stem = boost::algorithm::erase_all_copy(lower_case(stem_of_source(source)), "copy");
  return stem.starts_with("bot") && stem.find_first_not_of(" -_()0123456789", 3) == std::string::npos;
}

bool is_students_test(const SourceFile& source) {
  const std::string path = "/" + lower_case(source.path), stem = stem_of_source(source);
  const auto has = [&](const char* part) { return path.find(part) != std::string::npos; };
  return std::ranges::any_of(
             std::array{"/test/", "/tests/", "/test_", "/test.", "/tests.", "_test.", ".test."}, has) ||
         stem.ends_with("Test") || source.needs_test_framework();
}

bool is_named_by(const SourceFile& source, const std::vector<std::string>& command) {
  if (source.kind == FileKind::java && !command.empty() &&
      ("." + command.back()).ends_with("." + stem_of_source(source)))
    return true;
  return std::ranges::any_of(
      command, [&](const std::string& word) { return word == source.path || word == "./" + source.path; });
}

/// As the SDK does within one file, it takes the subclasses of Agent that no other derives from.
Candidates python_agents_among(const Candidates& sources) {
  struct Class {
    std::string name;
    const SourceFile* source;
  };
  std::map<std::string, std::vector<Class>> by_base;
  for (const SourceFile* source : sources) {
    if (source->kind != FileKind::python) continue;
    for (const std::vector<std::string>& head : source->code.after("class", ":")) {
      for (std::size_t i = 1; i < head.size(); ++i) {
        if (head[i] != head[0] || head[i] == "Agent") by_base[head[i]].push_back({head[0], source});
      }
    }
  }
  std::set<std::string> seen{"Agent"};
  std::set<const SourceFile*> leaves;
  for (std::vector<std::string> bases{"Agent"}; !bases.empty();) {
    const std::vector<Class>& derived = by_base.try_emplace(bases.back()).first->second;
    bases.pop_back();
    for (const auto& [name, source] : derived) {
      if (!by_base.contains(name) || (name == "Agent" && derived.size() == 1)) {
        leaves.insert(source);
      } else if (seen.insert(name).second) {
        bases.push_back(name);
      }
    }
  }
  return {leaves.begin(), leaves.end()};
}

/// If any script speaks the protocol, the scripts that no other imports.
Candidates javascript_agents_among(const Candidates& sources) {
  const Candidates scripts =
      those_that(sources, [](const SourceFile& source) { return source.kind == FileKind::javascript; });
  const auto speaks = [](const SourceFile& source) {
    return source.code.has(R"("ready")") || source.code.has("'ready'");
  };
  if (those_that(scripts, speaks).empty()) return {};
  std::set<std::string> imported;
  for (const SourceFile* script : scripts) {
    for (const char* phrase : {"require (", "import (", "from"}) {
      for (const std::string& name : script->code.next_to(phrase))
        imported.insert(std::filesystem::path(name.substr(0, name.size() - 1)).stem());
    }
  }
  return preferring(
      preferring(scripts, [&](const SourceFile& one) { return !imported.contains(stem_of_source(one)); }),
      speaks);
}

/// Those whose code shows that they are agents.
Candidates evident_agents_among(const Candidates& sources) {
  Candidates agents = those_that(sources, [](const SourceFile& source) {
    return (source.kind == FileKind::cpp && source.code.has("add_agent")) ||
           (source.kind == FileKind::java && source.code.has("serve ("));
  });
  for (const Candidates& more : {python_agents_among(sources), javascript_agents_among(sources)})
    agents.insert(agents.end(), more.begin(), more.end());
  return agents;
}

/// The first few.
std::string listed_paths(std::vector<std::string> paths) {
  constexpr std::size_t most = 6;
  const std::string rest = paths.size() > most ? fmt::format(" and {} more", paths.size() - most) : "";
  paths.resize(std::min(paths.size(), most));
  return fmt::format("{}{}", fmt::join(paths, ", "), rest);
}

[[noreturn]] void refuse_for_no_agent(const SourceFiles& sources, const Files& files) {
  for (const SourceFile& source : sources) {
    if (source.kind == FileKind::cpp || source.kind == FileKind::java)
      throw InputError(source.path + " has no main function; keep the one that the starter ends with");
  }
  std::vector<std::string> paths;
  paths.reserve(files.size());
  for (const auto& [path, bytes] : files) {
    if (names_a_preset(path) && Outline(bytes, true).has("agent =")) {
      throw InputError(path +
                       " is a preset, which only names another agent; a built-in bot cannot play for you, so "
                       "hand in your own code");
    }
    if (path.ends_with(".ipynb"))
      throw InputError(path + " is a notebook; save the agent's code as bot.py, and hand that in");
    paths.push_back(path);
  }
  throw InputError(
      fmt::format("there is no agent in {}; hand in a .py, .js, .cpp or .java file, or a trained .npz",
                  listed_paths(paths)));
}

[[noreturn]] void refuse_as_ambiguous(const Candidates& candidates) {
  std::vector<std::string> paths;
  paths.reserve(candidates.size());
  for (const SourceFile* source : candidates) paths.push_back(source->path);
  throw InputError(fmt::format(
      "any of {} could be your agent; leave the others out, or add a file agent.toml that names the "
      R"(right one, as in: command = "{}")",
      listed_paths(paths), paths.front()));
}

}  // namespace

FileKind kind_of_file(const std::string& path) {
  const Language language = language_of(path);
  if (language == Language::python) return FileKind::python;
  if (language == Language::javascript) return FileKind::javascript;
  if (language != Language::other) return FileKind::model;
  const std::string extension = extension_of(path);
  if (is_one_of(extension, {".cpp", ".cc", ".cxx"})) return FileKind::cpp;
  if (is_one_of(extension, {".hpp", ".h", ".hh", ".hxx"})) return FileKind::cpp_header;
  return extension == ".java" ? FileKind::java : FileKind::other;
}

bool SourceFile::can_start() const {
  if (kind == FileKind::cpp) return code.has("int main (") || code.has("auto main (");
  if (kind == FileKind::java) return code.has("void main (");
  return kind != FileKind::cpp_header;
}

bool SourceFile::needs_test_framework() const {
  return std::ranges::any_of(std::array{"org . junit", "org . testng", "< gtest /", R"("gtest/gtest.h")",
                                        "< catch2 /", "TEST_CASE ("},
                             [&](const char* phrase) { return code.has(phrase); });
}

SourceFiles source_files_in(const Files& files) {
  SourceFiles sources;
  for (const auto& [path, bytes] : files) {
    const FileKind kind = kind_of_file(path);
    if (kind == FileKind::other || ("/" + path).find("/node_modules/") != std::string::npos) continue;
    sources.push_back(
        {path, kind,
         Outline(kind == FileKind::model ? std::string_view() : bytes, kind == FileKind::python)});
  }
  return sources;
}

const SourceFile& main_file_among(const SourceFiles& sources, const Files& files,
                                  const std::vector<std::string>& command) {
  Candidates all;
  for (const SourceFile& source : sources) {
    if (source.can_start()) all.push_back(&source);
  }
  if (all.empty()) refuse_for_no_agent(sources, files);
  all = preferring(all, [&](const SourceFile& source) { return is_named_by(source, command); });
  all = preferring(all, std::not_fn(is_students_test));

  // A bot.py further down may be an old version, or the starter.
  const std::ptrdiff_t top = depth_of_source(std::ranges::min(all, {}, depth_of_source));
  all = preferring(all, [&](const SourceFile& source) {
    return is_called_bot(source) && source.kind != FileKind::model && depth_of_source(&source) == top;
  });
  if (const Candidates evident = evident_agents_among(all); !evident.empty()) {
    all = evident;
  } else {
    // A script beside a model, and no agent itself, is what trained it.
    all = preferring(all, [](const SourceFile& source) { return source.kind == FileKind::model; });
  }
  const auto differs = [&](const SourceFile* source) {
    return files.at(source->path) != files.at(all.front()->path);
  };
  if (std::ranges::any_of(all, differs)) refuse_as_ambiguous(all);
  return *all.front();
}

}  // namespace holmgang::league
