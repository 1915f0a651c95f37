#pragma once

#include <functional>

#include "holmgang/core/files.hpp"
#include "holmgang/engine/replay.hpp"

namespace holmgang {

/// The replay as a series of objects that each have a `type`: a header, then the journal, thinking times,
/// actions, drawings, events and frames in order of `time`, then the result. Every export format is a
/// spelling of this series.
void for_each_record(const Replay& replay, const std::function<void(const Value&)>& visit);

void export_json_lines(const Replay& replay, SafeFile& file);
void export_csv(const Replay& replay, SafeFile& file);
void export_xml(const Replay& replay, SafeFile& file);

}  // namespace holmgang
