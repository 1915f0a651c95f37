#include "bindings.hpp"
#include "core/binary.hpp"
#include "holmgang/core/error.hpp"
#include "holmgang/engine/match.hpp"
#include "holmgang/hosting.hpp"
#include "hosting/fork/play_fork.hpp"
#include "hosting/run.hpp"
#include "hosting/task_maps.hpp"
#include "hosting/tasks.hpp"

namespace holmgang::python {
namespace {

using TaskName = std::optional<std::string>;

MatchSpec spec_under(const TaskName& task, nb::handle request) {
  return task ? under_task(registry(), find_task(registry(), *task), spec_from(request)) : spec_from(request);
}

nb::object play(nb::handle request, const TaskName& task) {
  const MatchSpec spec = spec_under(task, request);
  const MatchResult result = without_gil([&] {
    const SharedMap map = task ? test_map_for(registry(), spec).map : nullptr;
    return play_match(registry(), spec, {.heartbeat = SignalCheck{}}, map).result;
  });
  return to_python(ref_to(result));
}

MatchHandle start(nb::handle request, const std::optional<MapHandle>& map, const TaskName& task) {
  const MatchSpec spec = spec_under(task, request);
  return without_gil([&] {
    const auto own_map = [&] {
      return task ? test_map_for(registry(), spec).map : map_for(registry(), spec);
    };
    MatchHandle handle = handle_for({registry(), resolve(registry(), spec.plan), map ? map->map : own_map()});
    Programs& programs = handle->programs.emplace(registry(), spec.hosting);
    programs.prepare(spec.plan, {.heartbeat = SignalCheck{}});
    handle->hosted.start_programs(programs, {.heartbeat = SignalCheck{}},
                                  {.crashes_forfeit = false, .must_start = true});
    return handle;
  });
}

/// Of `request`, the seats and the hosting count.
MatchHandle start_fork(const Replay& replay, const nb::bytes& file, double seconds, nb::handle request,
                       bool trusts_replay) {
  MatchSpec spec = spec_from(request);
  const ForkSpec asked{view_of(file), std::nullopt, tick_at(replay, seconds), spec.plan.seats};
  return without_gil([&] {
    const Fork fork(registry(), replay, asked);
    if (!trusts_replay && !strange_programs(fork).empty()) spec.hosting.sandbox.emplace();
    MatchHandle handle = handle_for(fork.start());
    Programs& programs = handle->programs.emplace(registry(), spec.hosting);
    programs.prepare(fork.agents(), {.heartbeat = SignalCheck{}});
    fork.play_past(handle->match, handle->hosted, programs, {.heartbeat = SignalCheck{}},
                   {.crashes_forfeit = false, .must_start = true}, std::nullopt, {});
    return handle;
  });
}

/// For what a process cannot follow. `verb` completes "a match cannot be ...".
Match& without_processes(const MatchHandle& self, const std::string& verb) {
  if (self->hosted.runs_programs())
    throw nb::type_error(
        ("a match cannot be " + verb + " while its agents' processes run; only bots and policies can be")
            .c_str());
  return self->match;
}

struct PickledMatch {
  std::string match;
  std::vector<SavedPolicySeat> policies;
  std::vector<std::string> policy_files;

  void fields(Fields& f) {
    f("match", match);
    f("policies", policies);
    f("policy_files", policy_files);
  }
};

nb::bytes pickle_match(MatchHandle& self) {
  PickledMatch pickled{without_processes(self, "pickled").save()};
  pickled.policies = self->hosted.policies().save(pickled.policy_files);
  return bytes_of(pack(ref_to(pickled)));
}

MatchHandle unpickle_match(std::string_view bytes) {
  PickledMatch pickled;
  unpack(bytes, ref_to(pickled));
  Match match = Match::load(registry(), pickled.match);
  PolicySeats policies(match, pickled.policies, decode_policies(std::move(pickled.policy_files)));
  return handle_for(std::move(match), std::move(policies));
}

void submit(MatchHandle& self, Seat seat, nb::handle action) {
  const Value order = from_python(action);
  if (const Verdict verdict = self->match.submit(seat, order); !verdict) throw InputError(verdict.reason());
}

/// The events up to the next turn.
Value play_turn(SteppedMatch& stepped) {
  Value::List events;
  while (!stepped.match.over()) {
    stepped.hosted.step();
    const Value latest = stepped.match.events();
    events.insert(events.end(), latest.list().begin(), latest.list().end());
    if (stepped.match.at_turn()) break;
  }
  return events;
}

nb::tuple step(MatchHandle& self) {
  const Value events = self->hosted.runs_programs() ? self.run(play_turn) : play_turn(*self);
  nb::list faults;
  for (const NewFault& fault : self->hosted.take_new_faults()) faults.append(to_python(Value(fault.message)));
  return nb::make_tuple(to_python(events), faults);
}

}  // namespace

MatchSpec spec_from(nb::handle request) {
  auto spec = read_as<MatchSpec>(request);
  const GameEntry& game = registry().game(spec.plan.game);
  const auto parse = [&](AgentSpec& agent) {
    if (!agent.agent.empty()) agent = parse_agent(game, agent.agent);
  };
  for (AgentSpec& team : spec.plan.teams) parse(team);
  for (SeatSpec& seat : spec.plan.seats) parse(seat.agent);
  return spec;
}

// A match keeps the GIL unless it waits for processes, so Python threads may share one.
void bind_matches(nb::module_& module) {
  module.def("play", play, nb::arg(), nb::arg().none());

  using Self = MatchHandle&;
  nb::class_<MatchHandle>(module, "Match")
      .def_static("start", start, nb::arg(), nb::arg().none(), nb::arg().none())
      .def_static("fork", start_fork)
      .def_static("decode",
                  [](const nb::bytes& bytes) {
                    return without_gil([saved = view_of(bytes)] { return unpickle_match(saved); });
                  })
      .def("encode", pickle_match)
      .def("copy",
           [](Self self) { return handle_for(without_processes(self, "copied"), self->hosted.policies()); })
      .def("close", [](Self self) { self->hosted.stop_programs(); })
      .def("config", [](Self self) { return to_python(ref_to(self->match.config())); })
      .def("map", [](Self self) { return MapHandle{self->match.map()}; })
      .def("time", [](Self self) { return self->match.layout().seconds(self->match.tick()); })
      .def("over", [](Self self) { return self->match.over(); })
      .def("active", [](Self self, Seat seat) { return self->match.active(seat); })
      .def("briefing", [](Self self, Seat seat) { return to_python(self->match.briefing(seat)); })
      .def("observe",
           [](Self self, Seat seat, bool costly) {
             return to_python(self->match.observe(seat, costly ? Sensors::all : Sensors::cheap));
           })
      .def(
          "ask",
          [](Self self, Seat seat, nb::handle query) {
            return to_python(self->match.ask(seat, from_python(query)));
          },
          nb::arg(), nb::arg().none())
      .def("submit", submit, nb::arg(), nb::arg().none())
      .def("step", step)
      .def("resample_hidden",
           [](Self self, Seat seat, Seed seed) {
             without_processes(self, "resampled").resample_hidden(seat, seed);
             self->hosted.policies().forget(seat);
           })
      .def("frame", [](Self self) { return to_python(self->match.frame()); })
      .def("result", [](Self self) { return to_python(ref_to(self->hosted.result())); });
}

}  // namespace holmgang::python
