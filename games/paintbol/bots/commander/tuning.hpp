#pragma once
#include "holmgang/core/fields.hpp"
namespace holmgang::paintbol::commander {
#define KNOBS(X)                                                                                             \
  X(fire_unseen, 0.3)                                                                                        \
  X(fire_faced, 0.25) X(fire_aimed, 0.0) X(fire_decay, 0.1) X(hides, 0) X(hides_dm, 1) X(hide_beyond, 10) X( \
      least_peek, 48) X(wait, 0) X(wait_dm, 5) X(throw_pause, 3) X(throw_still, 0.5) X(throw_memory, 8)      \
      X(engage, 60) X(heed, 0.5) X(shell_at, 80) X(shell_p, 0.5) X(posts, 0) X(post_cover, 1) X(             \
          post_exposure, 0.5) X(post_view, 0.5) X(tau_lost, 45) X(tau_won, 60) X(zone_cost, 12)              \
          X(shared,0.1) X(sticky, 1.3) X(territory,35) X(silent_territory,30) X(guard, 0.0) X(report,2)  \
              X(danger, 0) X(guards, 1) X(wave, 3) X(rally,62) X(patience, 15) X(solo_guard,0)           \
                  X(escort, 70) X(chase, 70) X(bored, 90) X(guard_radius,20) X(liars, 1)                    \
                      X(spare_captain, 0) X(idle_captain, 0) X(escorts, 4) X(split, 0) X(orphans_raid, 1)    \
                          X(raid_cost, 15) X(heard, 20) X(raiders, 0) X(camp, 12) X(lead, 99)                \
                              X(hunt_memory, 150) X(flank, 1) X(roam_pace, 1) X(incoming, 14) X(run_near, 0) \
                                  X(dashes, 0) X(backs, 1) X(peek_after, 0) X(pauses, 0) X(rich_shared,0.55) \
                                      X(join,0.85) X(pairs, 0) X(zone_patience,10) X(zone_shun, 20)         \
                                          X(rejoin, 1) X(urgent,0) X(silent_join,2.5) X(lookout, 1) X(lookout_way, 80)         \
                                              X(silent_lookout, 0) X(loyal, 30) X(deny_at, 15)               \
                                                  X(deny_p, 0.6) X(deny_late, 35) X(leave, 0) X(edge, 1)     \
                                                      X(fire_concealed, 0.5) X(cover_way, 20) X(head, 1)     \
                                                          X(shell_after, 20) X(paths, 1) X(rim, 0.9)         \
                                                              X(shell_pause, 1) X(spread, 0.8) X(stands, 1)  \
                                                                  X(flush_far, 60) X(raid_off, 0) X(told, 0) \
                                                                      X(position, 1) X(stalk, 0) X(keep, 1)  \
                                                                          X(hides_still, 0) X(gossip, 1)     \
                                                                              X(claims, 1) X(stalk_far, 38)  \
                                                                                  X(rich_territory, 1)
struct Tuning {
#define X(name, value) float name = static_cast<float>(value);
  KNOBS(X)
#undef X
  void fields(Fields& f) {
#define X(name, value) f(#name, name);
    KNOBS(X)
#undef X
  }
};
}  // namespace holmgang::paintbol::commander
