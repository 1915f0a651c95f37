#include "cli/hosting_options.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/output.hpp"
#include "holmgang/core/text.hpp"

namespace holmgang::cli {
namespace {

std::string flag_for(const Field& field) {
  std::string flag = "--" + field.name;
  std::ranges::replace(flag, '_', '-');
  return flag;
}

void add_flags_for(ConstRef defaults, std::vector<Argument>& arguments) {
  for (const Field& field : defaults.type->fields) {
    if (field.type->kind == Kind::list) {
      arguments.push_back({flag_for(field), "PATH", field.description, Count::any});
      continue;
    }
    arguments.push_back(
        {flag_for(field),
         field.unit_name == "s"    ? "SECONDS"
         : field.unit_name.empty() ? "N"
                                   : field.unit_name,
         fmt::format("{}; by default {}", field.description, display(to_value(defaults[field])))});
  }
}

/// None unless `wanted`, and then none of its flags but `exempt` may be given: `conflict` says why.
template <class Group>
std::optional<Group> read_flags(const Invocation& invocation, bool wanted, const char* conflict,
                                std::string_view exempt = "") {
  Group group;
  for (const Field& field : type_of<Group>().fields) {
    const std::string flag = flag_for(field);
    if (!invocation.has(flag) || (!wanted && flag == exempt)) continue;
    if (!wanted) throw InputError(fmt::format("{} {}", flag, conflict));
    const std::string value = field.type->kind == Kind::list ? to_json(to_value(ref_to(invocation.all(flag))))
                                                             : invocation.text(flag);
    configure({ref_to(group)}, {{field.name, value, flag}}, "flag");
  }
  return wanted ? std::optional(group) : std::nullopt;
}

/// Holds back each seat's unfinished line, so that seats do not mix.
class LogEcho {
 public:
  LogEcho() = default;
  LogEcho(const LogEcho&) = delete;
  LogEcho& operator=(const LogEcho&) = delete;
  ~LogEcho() {
    for (const auto& [seat, rest] : unfinished_) {
      if (!rest.empty()) print_line(seat, rest);
    }
  }

  void add(Seat seat, std::string_view bytes) {
    constexpr std::size_t longest_held = 4096;
    const std::string text = std::exchange(unfinished_[seat], "").append(bytes);
    std::vector<std::string_view> lines = split(text, '\n');
    if (lines.back().size() < longest_held) {
      unfinished_[seat] = lines.back();
      lines.pop_back();
    }
    for (const std::string_view line : lines) print_line(seat, line);
  }

 private:
  static void print_line(Seat seat, std::string_view line) {
    std::fprintf(stderr, "[seat %d] %s\n", seat, printable_line(line).c_str());
  }

  std::map<Seat, std::string> unfinished_;
};

}  // namespace

std::vector<Argument> with_hosting_flags(std::vector<Argument> arguments) {
  arguments.push_back({"--show-logs", "", "Show what agents print, as they print it"});
  return with_limit_flags(std::move(arguments));
}

std::vector<Argument> with_limit_flags(std::vector<Argument> arguments) {
  add_flags_for(ref_to(Clocks{}), arguments);
  arguments.push_back({"--no-clocks", "", "Wait for agents however long they take, for debuggers"});
  arguments.push_back({"--sandbox", "", "Keep agents from the network, your files and each other"});
  add_flags_for(ref_to(Sandbox{}), arguments);
  return arguments;
}

Hosting hosting_from(const Invocation& invocation, Agents agents) {
  Hosting hosting{
      read_flags<Clocks>(invocation, !invocation.has("--no-clocks"), "has no effect with --no-clocks")};
  if (agents != Agents::strangers) {
    hosting.sandbox = read_flags<Sandbox>(invocation, invocation.has("--sandbox"), "needs --sandbox",
                                          agents == Agents::own ? "" : "--share");
    return hosting;
  }
  const bool is_off = invocation.has("--no-sandbox");
  if (is_off && invocation.has("--sandbox")) throw InputError("give --sandbox or --no-sandbox, not both");
  hosting.sandbox = read_flags<Sandbox>(invocation, !is_off, "has no effect with --no-sandbox", "--share");
  return hosting;
}

MatchHooks log_echo(const Invocation& invocation) {
  if (!invocation.has("--show-logs")) return {};
  return {.on_log = [echo = std::make_shared<LogEcho>()](Seat seat, std::string_view bytes) {
    echo->add(seat, bytes);
  }};
}

}  // namespace holmgang::cli
