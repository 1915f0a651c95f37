#include "league/kits/kit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <set>

#include "holmgang/core/files.hpp"
#include "holmgang/core/text.hpp"
#include "holmgang/core/toml.hpp"
#include "holmgang/core/unicode.hpp"
#include "hosting/programs/command_line.hpp"
#include "hosting/programs/programs.hpp"
#include "league/kits/main_file.hpp"

namespace holmgang::league {
namespace {

constexpr const char* kit_manifest = manifest_name.data();

/// The output of the configuration would push the compiler's out of the error.
constexpr const char* cpp_build_line = "cmake -B build -G Ninja >/dev/null && cmake --build build";

/// It follows the starter's CMakeLists.txt.
constexpr const char* cpp_build_options = R"(
# Only the first error, which is the one to mend.
target_compile_options(bot PRIVATE -Wfatal-errors)
# Without symbols, and with gold, linking takes a third of the time.
target_link_options(bot PRIVATE -s)
find_program(gold ld.gold)
if(gold)
  target_link_options(bot PRIVATE -fuse-ld=gold)
endif()
)";

/// With its slash, or empty at the top.
std::string folder_holding(const std::string& path) { return path.substr(0, path.rfind('/') + 1); }

std::string manifest_value(const Files& files, std::string_view key) {
  const auto manifest = files.find(kit_manifest);
  if (manifest == files.end()) return "";
  const std::string text = with_place(kit_manifest, [&] { return decode_text(manifest->second); });
  for (const Setting& setting : parse_toml_settings(text, kit_manifest)) {
    if (setting.key == key) return setting.value;
  }
  return "";
}

std::string manifest_text(const std::string& command, const std::string& build = "") {
  return fmt::format("name = \"bot\"\ncommand = {}\nbuild = {}\n", to_json(Value(command)),
                     to_json(Value(build)));
}

/// Such a folder has sources that CMake wrote, and a configuration for another machine.
void drop_cmake_builds(Files& files) {
  std::set<std::string> builds;
  for (const auto& [path, bytes] : files) {
    if (path.ends_with("/CMakeCache.txt")) builds.insert(folder_holding(path));
  }
  for (const std::string& build : builds)
    std::erase_if(files, [&](const auto& file) { return file.first.starts_with(build); });
}

/// An agent opens its data from its own folder. So where all the code lies in one, that is the agent, and
/// what lies beside it, such as a report, is left out unless it may be data.
Files agents_own_folder(Files files) {
  std::set<std::string> tops;
  for (const auto& [path, bytes] : files) {
    const std::string extension = extension_of(path);
    if (!is_one_of(extension, {".pdf", ".doc", ".docx", ".odt", ".md", ".rtf", ".pptx"}))
      tops.insert(path.substr(0, path.find('/') + 1));
  }
  if (tops.size() != 1 || tops.begin()->empty()) return files;
  const std::string& top = *tops.begin();
  Files inner;
  for (auto& [path, bytes] : files) {
    if (path.starts_with(top)) inner.emplace(path.substr(top.size()), std::move(bytes));
  }
  return agents_own_folder(std::move(inner));
}

/// Editors on Windows save in encodings that Python and javac refuse. A Python file may declare its own.
void recode_sources(Files& files) {
  for (auto& [path, bytes] : files) {
    const FileKind kind = kind_of_file(path);
    const std::string_view head = std::string_view(bytes).substr(0, bytes.find('\n', bytes.find('\n') + 1));
    const bool declares =
        head.find("coding:") != std::string::npos || head.find("coding=") != std::string::npos;
    if (kind == FileKind::other || kind == FileKind::model || (kind == FileKind::python && declares))
      continue;
    try {
      bytes = decode_text(bytes);
    } catch (const InputError&) {
      continue;  // If it is ever read, its compiler says why not.
    }
  }
}

bool declares_java_type(const SourceFile& source, const std::string& name) {
  return source.kind == FileKind::java &&
         std::ranges::any_of(std::array{"class ", "record ", "interface ", "enum "},
                             [&](const char* word) { return source.code.has(word + name); });
}

/// The class that a file should be named after, or empty if its name will do.
std::string proper_java_name(const SourceFile& source) {
  if (source.kind != FileKind::java || declares_java_type(source, std::filesystem::path(source.path).stem()))
    return "";
  for (const std::string_view phrase : {"public class", "public final class", "public abstract class",
                                        "public record", "public interface", "public enum", "class"}) {
    const std::vector<std::string> names = source.code.next_to(phrase);
    if (!names.empty() && (phrase != "class" || source.can_start()))
      return names.front().find_first_of(R"(/"')") == std::string::npos ? names.front() : "";
  }
  return "";
}

/// Java wants a class in a file of its name, and browsers and course systems save it as "Bot (1).java".
void restore_java_names(Files& files) {
  for (const SourceFile& source : source_files_in(files)) {
    const std::string name = proper_java_name(source), proper = folder_holding(source.path) + name + ".java";
    if (name.empty()) continue;
    if (files.contains(proper)) {
      throw InputError(
          fmt::format("{} and {} both have the class {}; leave one of them out", source.path, proper, name));
    }
    files[proper] = std::move(files.extract(source.path).mapped());
  }
}

/// The files to compile: the main one, and all of its language that are neither programs nor tests.
std::vector<const SourceFile*> compiled_with(const SourceFile& main, const SourceFiles& sources) {
  std::vector<const SourceFile*> compiled{&main};
  for (const SourceFile& source : sources) {
    if (source.kind == main.kind && !source.can_start() && !source.needs_test_framework())
      compiled.push_back(&source);
  }
  return compiled;
}

/// The name under which the program has the student's agent. Empty for one that speaks the protocol itself.
std::string cpp_agent_name(const GameEntry& game, const SourceFile& main,
                           const std::vector<std::string>& command) {
  if (!main.code.has("run_cli")) return "";
  std::vector<std::string> names;
  for (const std::vector<std::string>& call : main.code.after("add_agent", ";")) {
    const auto text =
        std::ranges::find_if(call, [](const std::string& token) { return token.starts_with('"'); });
    if (text != call.end()) names.push_back(text->substr(1, text->size() - 2));
  }
  const bool is_chosen = command.size() == 4 && command[1] == "agent" &&
                         (names.empty() || std::ranges::count(names, command[3]) > 0);
  if (!is_chosen && names.size() != 1) {
    throw InputError(
        main.path +
        R"( must add exactly one agent in its main function, as in registry.add_agent<Bot>("my_bot", ""))");
  }
  const std::string& name = is_chosen ? command[3] : names.front();
  if (game.has_agent(name.substr(0, name.find(':'))))
    throw InputError(in_quotes(name) +
                     " is a built-in bot, which cannot play for you; give yours another name");
  return name;
}

Files cpp_kit(const GameEntry& game, const SourceFile& main, const SourceFiles& sources,
              const std::vector<std::string>& command) {
  std::set<std::string> included, header_folders;
  for (const SourceFile& source : sources) {
    for (const std::string& name : source.code.next_to("# include")) {
      if (name.size() > 2) included.insert(std::filesystem::path(name.substr(1, name.size() - 2)).filename());
    }
    if (source.kind == FileKind::cpp_header) header_folders.insert(folder_holding(source.path));
  }
  const auto argument = [](const std::string& path) { return fmt::format(" [==[./{}]==]", path); };
  std::string compiled, searched = argument("") + argument("include");
  for (const SourceFile* source : compiled_with(main, sources)) {
    if (source == &main || !included.contains(std::filesystem::path(source->path).filename()))
      compiled += argument(source->path);
  }
  for (const std::string& folder : header_folders) searched += argument(folder);

  const std::string name = cpp_agent_name(game, main, command);
  const std::string project = starter_for(game, "cpp").at("CMakeLists.txt");
  return {{"CMakeLists.txt", fmt::format("{}target_include_directories(bot PRIVATE{})\n{}",
                                         boost::algorithm::replace_first_copy(project, " bot.cpp", compiled),
                                         searched, cpp_build_options)},
          {kit_manifest,
           manifest_text(name.empty() ? "build/bot"
                                      : fmt::format("build/bot agent {} {}", game.name, shell_quoted(name)),
                         cpp_build_line)}};
}

Files java_kit(const GameEntry& game, const SourceFile& main, const SourceFiles& sources) {
  std::string package;
  if (const auto declared = main.code.after("package", ";"); !declared.empty()) {
    for (const std::string& token : declared.front()) package += token;
  }
  std::string compiled;
  const auto compile = [&](const std::string& path) { compiled += " " + shell_quoted("./" + path); };
  for (const SourceFile* source : compiled_with(main, sources)) compile(source->path);

  Files kit;
  const Files starter = starter_for(game, "java");
  const bool is_from_starter =
      std::ranges::any_of(sources, [](const SourceFile& source) { return source.code.has("extends Agent"); });
  for (const auto& [file, text] : starter) {
    const std::string name = std::filesystem::path(file).stem();
    const auto declares = [&](const SourceFile& source) { return declares_java_type(source, name); };
    if (!is_from_starter || file == kit_manifest || name == "Bot" || std::ranges::any_of(sources, declares))
      continue;
    const std::string path = folder_holding(main.path) + file;
    kit[path] = package.empty() ? text : fmt::format("package {}; {}", package, text);
    compile(path);
  }
  // javac finds a helper that has a main function of its own, if it is used, from the top of its package.
  std::filesystem::path top = "./" + folder_holding(main.path);
  for (std::size_t i = package.empty() ? 0 : split(package, '.').size(); i > 0 && top.string() != "./"; --i)
    top = top.parent_path().parent_path() / "";

  const std::string main_class =
      (package.empty() ? "" : package + ".") + std::filesystem::path(main.path).stem().string();
  using boost::algorithm::replace_last_copy;
  kit[kit_manifest] =
      manifest_text(replace_last_copy(manifest_value(starter, "command"), "Bot", shell_quoted(main_class)),
                    replace_last_copy(manifest_value(starter, "build"), "*.java",
                                      "-sourcepath " + shell_quoted(top.string()) + compiled));
  return kit;
}

[[noreturn]] void blame_host(const std::string& message) { throw HostError(InputError(message)); }

/// From the file in which a JDK describes itself. None if it has no such file.
std::optional<double> java_release_of(const std::filesystem::path& compiler) {
  const std::filesystem::path file = real_path(compiler).parent_path().parent_path() / "release";
  if (!is_file(file)) return std::nullopt;
  const std::vector<std::string> version = Outline(read_file(file, 65536), true).next_to("JAVA_VERSION =");
  if (version.empty()) return std::nullopt;
  return parse_number(version[0].substr(1, version[0].find_first_not_of("0123456789", 1) - 1));
}

}  // namespace

Files as_agent(const GameEntry& game, Files upload) {
  drop_cmake_builds(upload);
  Files files = agents_own_folder(std::move(upload));
  recode_sources(files);
  restore_java_names(files);
  const std::string own_command = manifest_value(files, "command");
  const std::vector<std::string> command =
      files.contains(own_command) ? std::vector{own_command}
                                  : with_place(kit_manifest, [&] { return CommandLine(own_command).words; });
  const SourceFiles sources = source_files_in(files);
  const SourceFile& main = main_file_among(sources, files, command);

  Files kit;
  if (main.kind == FileKind::cpp || main.kind == FileKind::java) {
    kit = main.kind == FileKind::cpp ? cpp_kit(game, main, sources, command) : java_kit(game, main, sources);
    // What the student built elsewhere must not run in place of the sources.
    std::erase_if(files, [](const auto& file) {
      return (file.first + "/").starts_with("build/") && kind_of_file(file.first) == FileKind::other;
    });
  } else {
    const bool has_arguments =
        command.size() > 1 && command.front() == main.path && CommandLine(own_command).plain;
    kit[kit_manifest] = manifest_text(has_arguments ? own_command : main.path);
  }
  for (auto& [path, text] : kit) {
    std::erase_if(files, [prefix = path + "/"](const auto& file) { return file.first.starts_with(prefix); });
    files[path] = std::move(text);
  }
  return files;
}

void require_tools(const Files& agent) {
  const std::string build = manifest_value(agent, "build");
  if (build == cpp_build_line) {
    for (const char* tool : {"c++", "cmake", "ninja"}) {
      if (!find_executable(tool))
        blame_host(
            fmt::format("a C++ agent needs {}. On Debian: apt-get install g++ cmake ninja-build", tool));
    }
    if (cpp_sdk().empty())
      blame_host(
          "a C++ agent needs the C++ SDK, which this holmgang came without; install it from its sources");
  } else if (const auto compiler = build.empty() ? std::nullopt : find_executable("javac")) {
    constexpr double oldest = 17;
    if (java_release_of(*compiler).value_or(oldest) < oldest)
      blame_host(
          fmt::format("a Java agent needs JDK {} or later, and {} is older", oldest, compiler->string()));
  }
}

}  // namespace holmgang::league
