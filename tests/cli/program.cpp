#include "program.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <system_error>

namespace holmgang::test {
namespace {

bool redirect(int stream, const std::filesystem::path& path) {
  return dup2(open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600), stream) == stream;
}

bool limit_file_size(std::size_t bytes) {
  const rlimit limit{bytes, bytes};
  return setrlimit(RLIMIT_FSIZE, &limit) == 0;
}

}  // namespace

Outcome Program::run(const std::string& command, const Strings& more) const {
  Strings words = pieces_of(command, ' ');
  words.insert(words.begin(), HOLMGANG_PROGRAM);
  words.insert(words.end(), more.begin(), more.end());
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });

  const Scratch streams;
  const pid_t child = fork();
  if (child == 0) {
    if (redirect(STDOUT_FILENO, streams / "out") && redirect(STDERR_FILENO, streams / "err") &&
        chdir(folder.path().c_str()) == 0 && (!most_file_bytes || limit_file_size(*most_file_bytes))) {
      execv(HOLMGANG_PROGRAM, arguments.data());
    }
    _exit(127);
  }
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) != child)
    throw std::system_error(errno, std::generic_category(), "cannot run the program");
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), streams.read("out"),
          streams.read("err")};
}

std::string Program::output_of(const std::string& command, const Strings& more) const {
  const Outcome outcome = run(command, more);
  EXPECT_EQ(outcome.status, 0) << command;
  EXPECT_EQ(outcome.err, "") << command;
  return outcome.out;
}

Value Program::json_of(const std::string& command, const Strings& more) const {
  return parse_json(output_of(command + " --json", more));
}

void Program::expect_refused(const std::string& command, const Strings& fragments) const {
  SCOPED_TRACE(command);
  const auto before = files();
  const Outcome outcome = run(command);
  EXPECT_EQ(outcome.status, 2);
  EXPECT_EQ(outcome.out, "");
  EXPECT_THAT(pieces_of(outcome.err, '\n'), testing::ElementsAre(testing::StartsWith("holmgang: ")));
  for (const std::string& fragment : fragments) EXPECT_THAT(outcome.err, testing::HasSubstr(fragment));
  EXPECT_TRUE(files() == before) << "the folder changed: " << testing::PrintToString(folder.names());
}

std::map<std::string, std::string> Program::files() const {
  std::map<std::string, std::string> contents;
  for (const std::string& name : folder.names())
    contents[name] = std::filesystem::is_directory(folder / name) ? "" : folder.read(name);
  return contents;
}

std::string short_match(const std::string& agents) {
  return "match paintbol " + agents + " --seed 7 --set map.size=80 --set time_limit=30";
}

Strings pieces_of(const std::string& text, char separator) {
  Strings pieces;
  std::istringstream stream(text);
  for (std::string piece; std::getline(stream, piece, separator);) pieces.push_back(piece);
  return pieces;
}

Strings keys_of(const Value& object) {
  Strings keys;
  for (const Value::Member& member : object.object()) keys.push_back(member.key);
  return keys;
}

Strings texts_of(const Value& list, const std::string& key) {
  Strings texts;
  for (const Value& item : list.list()) texts.push_back(item[key].text());
  return texts;
}

Value::List players_of(const Value& result) {
  Value::List players;
  for (const Value& team : result["teams"].list())
    players.insert(players.end(), team["players"].list().begin(), team["players"].list().end());
  return players;
}

}  // namespace holmgang::test
