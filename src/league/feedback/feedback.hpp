#pragma once

#include "league/league.hpp"

// One offline page for each student, from the matches that the league has.
namespace holmgang::league {

inline constexpr std::string_view feedback_index_name = "index.csv";

struct FeedbackOptions {
  bool replays = true;              ///< Whether each page holds a loss to watch.
  std::function<void()> heartbeat;  ///< May throw, to leave the other pages unwritten.
};

struct FeedbackFile {
  std::string student;
  std::filesystem::path path;
};

/// Writes the pages, and last an index of them for a mail merge. Returns them in the roll's order. Throws
/// InputError, before it writes any, if one would replace a file of another kind.
std::vector<FeedbackFile> write_feedback(const League& league, const std::filesystem::path& folder,
                                         const FeedbackOptions& options);

}  // namespace holmgang::league
