// Drives a tank east through Training's own server code, as fast as chunks can be made, and prints its
// memory.
//
//   training_drive GENERATOR KILOMETRES

#include <fmt/format.h>
#include <unistd.h>

#include <atomic>
#include <fstream>

#include "app/training.hpp"
#include "holmgang/built_ins.hpp"
#include "server/endless/chunk_feed.hpp"

namespace {

using namespace holmgang;

/// The browser's, at its highest quality.
constexpr int reach = 1144;
constexpr int ticks_per_look = 10;

double resident_megabytes() {
  double pages = 0;
  double resident = 0;
  std::ifstream("/proc/self/statm") >> pages >> resident;
  return resident * static_cast<double>(sysconf(_SC_PAGESIZE)) / 1e6;
}

void drive(const std::string& generator, int kilometres) {
  const Landscape land = built_ins().generator(generator).endless({}, 1);
  std::atomic<int> news = 0;
  const auto wake = [&] {
    ++news;
    news.notify_one();
  };
  auto owned_feed = std::make_unique<server::ChunkFeed>(reach, server::chunk_lines_of(land), wake);
  const server::ChunkFeed& feed = *owned_feed;
  tanks::app::Training training({tanks::Model::heavy, land, {}}, std::move(owned_feed), wake);
  training.receive(R"({"type": "steer", "throttle": 1, "turn": 0})");
  std::size_t bytes = 0;
  fmt::print("km driven  chunks held  MB sent  MB resident\n");
  for (int tenth = 1; tenth <= 10;) {
    for (int tick = 0; tick < ticks_per_look; ++tick) training.tick();
    const std::string lines = training.next();
    const Value ride = parse_json(std::string_view(lines).substr(0, lines.find('\n')));
    bytes += lines.size();
    for (int seen = news; !feed.settled(); seen = news) {
      const std::size_t size = training.next().size();
      if (size == 0) news.wait(seen);
      bytes += size;
    }
    const double driven = ride["travelled"].number() / 1000;
    if (10 * driven < kilometres * tenth) continue;
    fmt::print("{:9.1f}  {:11}  {:7}  {:11.1f}\n", driven, feed.held(), bytes / 1'000'000,
               resident_megabytes());
    std::fflush(stdout);
    ++tenth;
  }
}

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() != 2) throw std::invalid_argument("usage: training_drive GENERATOR KILOMETRES");
  drive(words[0], std::stoi(words[1]));
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
