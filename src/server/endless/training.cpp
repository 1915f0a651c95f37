#include "server/endless/training.hpp"

#include <algorithm>
#include <utility>

#include "server/catalogue.hpp"
#include "server/endless/chunk_messages.hpp"
#include "server/stream/stream.hpp"

namespace holmgang::server {
namespace {

std::string error_line_of(const std::exception& error) {
  return line_of(Value::Object{{"type", "error"}, {"message", error.what()}});
}

class RunningTraining final : public Channel {
 public:
  RunningTraining(std::unique_ptr<Training> training, std::shared_ptr<const void> place)
      : training_(std::move(training)),
        place_(std::move(place)),
        ticker_([this](const std::stop_token& stop) { run(stop); }) {}

  std::string next() override { return training_->next(); }
  void receive(std::string_view text) override { training_->receive(text); }

 private:
  void run(const std::stop_token& stop) {
    using Clock = std::chrono::steady_clock;
    const auto period = Clock::duration(std::chrono::seconds(1)) / training_->ticks_per_second();
    // After a long stall, such as a sleeping laptop, the lost ticks are not made up.
    for (auto due = Clock::now(); !stop.stop_requested();
         due = std::max(due + period, Clock::now() - 5 * period)) {
      std::this_thread::sleep_until(due);
      training_->tick();
    }
  }

  std::unique_ptr<Training> training_;
  std::shared_ptr<const void> place_;
  std::jthread ticker_;
};

}  // namespace

Training::Training(FreeDrive drive, double reach, ChunkFeed::Maker make, const std::function<void()>& wake)
    : drive_(std::move(drive)), wake_(wake), feed_(reach, std::move(make), wake) {}

void Training::tick() {
  try {
    const std::scoped_lock lock(mutex_);
    drive_.tick(steering_);
    ride_line_ = line_of(drive_.message());
  } catch (const std::exception& error) {
    const std::scoped_lock lock(mutex_);
    ride_line_ = error_line_of(error);
  }
  feed_.follow(drive_.x(), drive_.z());
  wake_();
}

std::string Training::next() {
  const std::string chunks = feed_.take();
  const std::scoped_lock lock(mutex_);
  return std::exchange(ride_line_, "") + chunks;
}

void Training::receive(std::string_view text) {
  const Value message = parse_json(text);
  if (const std::string& type = message["type"].text(); type != "steer")
    throw InputError(unknown_name("message type", type, std::vector<std::string>{"steer"}));
  const auto share = [&](const char* key) {
    return static_cast<float>(std::clamp(message[key].number(), -1.0, 1.0));
  };
  const Steering steering{share("throttle"), share("turn")};
  const std::scoped_lock lock(mutex_);
  steering_ = steering;
}

std::unique_ptr<Training> training_for(const Registry& registry, const Value& request,
                                       const std::function<void()>& wake) {
  const GameEntry& game = registry.game(request["game"].text());
  if (game.vehicle == nullptr) throw InputError("the game " + game.name + " has nothing to drive");
  const auto reach = static_cast<double>(whole_number_in(request, "reach", 100, 2000));
  const Landscape landscape = landscape_in(registry, request);
  const auto [x, z] = place_in(request);
  const bool is_placed = request.find("x") != nullptr || request.find("z") != nullptr;
  const DriveStart start = is_placed ? DriveStart{x, z} : DriveStart::with_a_view(landscape);
  const auto make = [landscape](ChunkDetail chunk) {
    try {
      return line_of(chunk_message(landscape, chunk));
    } catch (const std::exception& error) {
      return error_line_of(error);
    }
  };
  return std::make_unique<Training>(
      FreeDrive(game.vehicle(settings_in(request, "options")), landscape, start), reach, make, wake);
}

std::unique_ptr<Channel> run_in_real_time(std::unique_ptr<Training> training,
                                          std::shared_ptr<const void> place) {
  return std::make_unique<RunningTraining>(std::move(training), std::move(place));
}

}  // namespace holmgang::server
