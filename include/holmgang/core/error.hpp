#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace holmgang {

/// Something a user supplied is wrong. The message names the place and the cause; commands exit with 2.
class InputError : public std::runtime_error {
 public:
  /// `details` are lines to show below the message, such as a compiler's.
  explicit InputError(const std::string& message, const std::string& details = "")
      : std::runtime_error(message), details_(details) {}

  const char* details() const { return details_.what(); }

 private:
  std::runtime_error details_;  ///< Unlike a string, it is copied without throwing.
};

/// The message for a name that is not among `valid`: "unknown agent 'basci'; did you mean 'basic'? ...".
/// If none is near, it lists them and suggests nothing.
std::string unknown_name(std::string_view what, std::string_view name, std::span<const std::string> valid);

/// Runs `work`, and puts `place` (a file, line or flag) in front of any InputError that it throws.
template <class Work>
auto with_place(const std::string& place, const Work& work) {
  try {
    return work();
  } catch (const InputError& error) {
    if (place.empty()) throw;
    throw InputError(place + ": " + error.what(), error.details());
  }
}

}  // namespace holmgang
