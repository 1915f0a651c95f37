#pragma once

#include <optional>

#include "hosting/programs/scratch_folder.hpp"

namespace holmgang::cli {

/// Opens the app in the user's browser, if there is one. Every user of a machine can read a program's
/// arguments, so these never hold the token. Keep it for as long as the app is served.
class BrowserOpening {
 public:
  /// Both addresses lead to the same screen. Neither may hold a character that HTML would need escaped.
  BrowserOpening(const std::string& with_ticket, const std::string& with_token);

 private:
  std::optional<ScratchFolder> folder_;
};

}  // namespace holmgang::cli
