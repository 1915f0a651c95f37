#pragma once

#include "lab/ray/ray_runner.hpp"
#include "league/league.hpp"

namespace holmgang::league {

struct RefereeOptions {
  int jobs = 1;                        ///< Matches at once on this machine.
  std::optional<lab::RayOptions> ray;  ///< For ranked play and the final. Trials are played here.
  /// Hears, on any thread, of a trouble of the machine or the settings, after which the referee waits and
  /// tries again. Without it, `is_done` throws the trouble: at once, or if only one upload has it, in the
  /// end.
  std::function<void(const std::string&)> on_trouble;
};

/// Plays what is missing, on threads of its own, for as long as it lives. It notices uploads by itself.
class Referee {
 public:
  /// Throws InputError if another process referees the league, or there is no sandbox.
  Referee(League& league, RefereeOptions options);
  Referee(const Referee&) = delete;
  Referee& operator=(const Referee&) = delete;
  /// Abandons the matches under way, which the next referee plays.
  ~Referee();

  /// Whether nothing is missing. It waits a moment for that.
  bool is_done();
  /// What keeps it from playing, or empty.
  std::string trouble() const;
  /// The uploads whose trials are under way.
  std::vector<SubmissionId> on_trial() const;

 private:
  class Crew;
  std::unique_ptr<Crew> crew_;
};

}  // namespace holmgang::league
