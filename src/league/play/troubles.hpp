#pragma once

#include <exception>
#include <functional>

#include "league/play/lane.hpp"

namespace holmgang::league {

/// What keeps a referee from playing, and when it tries again. It is for one thread.
class Troubles {
 public:
  /// As `on_trouble` in the referee's options.
  explicit Troubles(std::function<void(const std::string&)> tell) : tell_(std::move(tell)) {}

  /// Of one upload, or with zero of all. Returns when to try again. The waits grow while a trouble lasts.
  Instant note(SubmissionId submission, const std::exception_ptr& error, Instant now);
  /// It has played, so neither it nor the machine has a trouble.
  void note_success(SubmissionId submission);
  /// Forgets those of uploads for which `matters` does not hold.
  void keep_only(const std::function<bool(SubmissionId)>& matters);

  bool stops_all(Instant now) const;
  /// The machine's, or else the first upload's. Empty if there is none.
  std::string message() const { return troubles_.empty() ? "" : troubles_.begin()->second.message; }
  /// The same, unless troubles are told instead.
  void throw_untold() const;

 private:
  struct Trouble {
    std::exception_ptr error;
    std::string message;
    std::chrono::seconds wait{0};
    Instant until;
  };

  std::function<void(const std::string&)> tell_;
  std::map<SubmissionId, Trouble> troubles_;
};

}  // namespace holmgang::league
