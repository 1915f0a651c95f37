#include "league/settings/settings_watch.hpp"

#include <fmt/core.h>

#include "holmgang/core/files.hpp"
#include "holmgang/core/limits.hpp"

namespace holmgang::league {
namespace {

/// It changes when one of the files does, or one in the folders.
std::string stamp_of(const std::vector<std::filesystem::path>& sources) {
  std::string stamp;
  std::error_code absent;
  const auto add = [&](const std::filesystem::path& path) {
    stamp += fmt::format("{} {},", std::filesystem::last_write_time(path, absent).time_since_epoch().count(),
                         std::filesystem::file_size(path, absent));
  };
  for (const std::filesystem::path& source : sources) {
    add(source);
    for (std::filesystem::recursive_directory_iterator entry(source, absent); entry != end(entry);
         entry.increment(absent))
      add(*entry);
  }
  return stamp;
}

}  // namespace

SettingsWatch::SettingsWatch(const Registry& registry, std::filesystem::path folder, Check check)
    : registry_(registry), folder_(std::move(folder)), check_(std::move(check)) {
  read();
}

void SettingsWatch::read() {
  const std::filesystem::path file = folder_ / settings_name;
  last_read_ = std::chrono::steady_clock::now();
  // It is taken first, so that an edit during the reading is noticed.
  stamp_ = stamp_of({file});
  sources_.clear();
  auto settings = std::make_shared<const LeagueSettings>(
      parse_settings(registry_, folder_, read_text_file(file, limits::configuration_bytes), sources_));
  stamp_ += stamp_of(sources_);
  check_(*settings);
  settings_ = std::move(settings);
  error_.clear();
}

void SettingsWatch::read_if_changed() {
  // A fault may also be mended elsewhere, as by adding a student who has an extension.
  const bool is_due = error_.empty()
                          ? stamp_ != stamp_of({folder_ / settings_name}) + stamp_of(sources_)
                          : !stamp_.starts_with(stamp_of({folder_ / settings_name})) ||
                                std::chrono::steady_clock::now() - last_read_ > std::chrono::seconds(1);
  try {
    if (is_due) read();
  } catch (const InputError& error) {
    error_ = error.what();
  }
}

std::shared_ptr<const LeagueSettings> SettingsWatch::settings() {
  const std::scoped_lock lock(mutex_);
  read_if_changed();
  return settings_;
}

std::string SettingsWatch::error() {
  const std::scoped_lock lock(mutex_);
  read_if_changed();
  return error_;
}

}  // namespace holmgang::league
