#pragma once

#include "lab/ray/ray_runner.hpp"
#include "league/play/arena.hpp"

namespace holmgang::league {

/// Sends the staff and these uploads to a cluster, and plays and stores what is missing among them. It ends
/// early when the settings change, and in time for an upload that has come since. It throws as an Arena does.
void play_on_ray(League& league, Arena& arena, const Situation& start, const std::set<SubmissionId>& uploads,
                 const lab::RayOptions& options, const Heartbeat& heartbeat);

}  // namespace holmgang::league
