#pragma once

#include "holmgang/engine/replay.hpp"
#include "server/library.hpp"

// The results databases in the library's folder. They are only read.
namespace holmgang::server {

/// As `Library::list` gives them.
Value list_tournaments(const Library& library);

/// The reply to the request `results` of web/src/api.ts. Throws InputError or HttpError, as do the others.
Value list_results(const Library& library, const Value& request);

std::string report_of(const Library& library, const std::string& name);

struct ReplaySource {
  std::filesystem::path file;
  std::optional<std::int64_t> match;  ///< If the file is a database.
};

/// `name` is a replay's file, or a database and a match's id with a slash between them.
ReplaySource source_named(const Library& library, const std::string& name);
Replay replay_named(const Registry& registry, const Library& library, const std::string& name);

}  // namespace holmgang::server
