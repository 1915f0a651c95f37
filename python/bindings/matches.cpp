#include "bindings.hpp"
#include "holmgang/core/error.hpp"
#include "holmgang/engine/match.hpp"
#include "holmgang/hosting.hpp"

namespace holmgang::python {
namespace {

nb::object play(nb::handle request) {
  const MatchSpec spec = spec_from(request);
  const MatchResult result = without_gil([&] { return run(registry(), spec, {.heartbeat = SignalCheck{}}); });
  return to_python(ref_to(result));
}

Match start(nb::handle request, const std::optional<MapHandle>& map) {
  const MatchSpec spec = spec_from(request);
  MatchConfig config = resolve(registry(), spec.plan);
  for (const SeatConfig& seat : config.seats) {
    if (!seat.program.empty())
      throw InputError(seat.program + ": a Match holds only built-in agents; play() runs any agent");
  }
  return without_gil(
      [&] { return Match(registry(), std::move(config), map ? map->map : map_for(registry(), spec)); });
}

void submit(Match& match, Seat seat, nb::handle action) {
  if (const Verdict verdict = match.submit(seat, from_python(action)); !verdict)
    throw InputError(verdict.reason());
}

nb::object step(Match& match) {
  match.step();
  return to_python(match.last_events());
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

// A match's methods keep the GIL, which is all that guards one that Python threads share.
void bind_matches(nb::module_& module) {
  module.def("play", play);

  nb::class_<Match>(module, "Match")
      .def_static("start", start, nb::arg(), nb::arg().none())
      .def_static("decode",
                  [](const nb::bytes& bytes) {
                    return without_gil([saved = view_of(bytes)] { return Match::load(registry(), saved); });
                  })
      .def("encode", [](const Match& match) { return bytes_of(match.save()); })
      .def("copy", [](const Match& match) { return match; })
      .def("config", [](const Match& match) { return to_python(ref_to(match.config())); })
      .def("map", [](const Match& match) { return MapHandle{match.map()}; })
      .def("tick", &Match::tick)
      .def("time", [](const Match& match) { return match.layout().seconds(match.tick()); })
      .def("at_turn", &Match::at_turn)
      .def("over", &Match::over)
      .def("active", &Match::active)
      .def("briefing", [](const Match& match, Seat seat) { return to_python(match.briefing(seat)); })
      .def("observe",
           [](Match& match, Seat seat, bool costly) {
             return to_python(match.observe(seat, costly ? Sensors::all : Sensors::cheap));
           })
      .def(
          "ask",
          [](Match& match, Seat seat, nb::handle query) {
            return to_python(match.ask(seat, from_python(query)));
          },
          nb::arg(), nb::arg().none())
      .def("submit", submit, nb::arg(), nb::arg().none())
      .def("step", step)
      .def("resample_hidden", &Match::resample_hidden)
      .def("frame", [](Match& match) { return to_python(match.frame()); })
      .def("result", [](const Match& match) { return to_python(ref_to(match.result())); });
}

}  // namespace holmgang::python
