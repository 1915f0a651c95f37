#include "holmgang/hosting.hpp"

namespace holmgang {

void Clocks::fields(Fields& f) {
  constexpr double a_day = 86'400;
  f("start_time", start_time).range(0.001, a_day).unit("s").help("CPU time for getting ready");
  f("turn_time", turn_time).range(0.001, a_day).unit("s").help("CPU time for each turn");
  f("time_bank", time_bank).range(0, a_day).unit("s").help("CPU time in a match for turns that run over");
  f("stall_time", stall_time).range(0.05, a_day).unit("s").help("Time asleep without answering");
}

void Sandbox::fields(Fields& f) {
  f("max_memory", max_memory).range(16, 1 << 24).unit("MiB").help("Memory of each sandboxed agent");
  f("max_processes", max_processes).range(4, 1 << 16).help("Processes and threads of each sandboxed agent");
  f("share", share).help("Let sandboxed agents read this file or folder (repeatable)");
}

void Hosting::fields(Fields& f) {
  f("clocks", clocks);
  f("sandbox", sandbox);
  f("python", python);
}

void MatchSpec::fields(Fields& f) {
  f("plan", plan);
  f("map", map);
  f("map_settings", map_settings);
  f("replay", replay);
  f("logs", logs);
  f("hosting", hosting);
}

}  // namespace holmgang
