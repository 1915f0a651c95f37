#include "app/training.hpp"

#include <algorithm>
#include <utility>

#include "rules/game.hpp"

namespace holmgang::tanks::app {

void Training::tick() {
  try {
    const std::scoped_lock lock(mutex_);
    drive_.tick(controls_);
    ride_line_ = line_of(drive_.message());
  } catch (const std::exception& error) {
    const std::scoped_lock lock(mutex_);
    ride_line_ = error_line(error);
  }
  feed_->follow(drive_.x(), drive_.z());
  wake_();
}

void Training::run_in_real_time(std::shared_ptr<const void> place) {
  ticker_ = std::jthread([this, place = std::move(place)](const std::stop_token& stop) {
    using Clock = std::chrono::steady_clock;
    const auto period = Clock::duration(std::chrono::seconds(1)) / ticks_per_second;
    // After a long stall, such as a sleeping laptop, the lost ticks are not made up.
    for (auto due = Clock::now(); !stop.stop_requested();
         due = std::max(due + period, Clock::now() - 5 * period)) {
      std::this_thread::sleep_until(due);
      tick();
    }
  });
}

std::string Training::next() {
  const std::string chunks = feed_->take();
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
  const Controls controls{share("throttle"), share("turn")};
  const std::scoped_lock lock(mutex_);
  controls_ = controls;
}

std::unique_ptr<Training> training_for(const AppHost& host, const Value& request,
                                       const std::function<void()>& wake) {
  SeatOptions options;
  configure({ref_to(options)}, settings_in(request, "options"), "seat option");
  const auto reach = static_cast<double>(whole_number_in(request, "reach", 100, 2000));
  const Landscape landscape = landscape_in(host.registry(), request);
  const auto [x, z] = place_in(request);
  const bool is_placed = request.find("x") != nullptr || request.find("z") != nullptr;
  const DriveStart start = is_placed ? DriveStart{x, z} : DriveStart::with_a_view(landscape);
  return std::make_unique<Training>(FreeDrive(options.tank, landscape, start),
                                    host.feed_terrain(landscape, reach, wake), wake);
}

}  // namespace holmgang::tanks::app
