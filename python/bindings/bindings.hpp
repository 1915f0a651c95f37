#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>

#include <chrono>
#include <string>
#include <string_view>

#include "holmgang/engine/registry.hpp"
#include "holmgang/hosting.hpp"
#include "holmgang/world/map.hpp"
#include "hosting/hosted_match.hpp"

// The private module holmgang._native. It trades in plain values; python/holmgang/_api gives them their
// shape.
namespace holmgang::python {

namespace nb = nanobind;

/// What Python holds for a map.
struct MapHandle {
  SharedMap map;
};

const Registry& registry();

/// Throws InputError for what has no form in JSON. Text keeps the bytes of a file name that is not UTF-8.
Value from_python(nb::handle object);
nb::object to_python(const Value& value);
inline nb::object to_python(ConstRef source) { return to_python(to_value(source)); }

template <class T>
T read_as(nb::handle object) {
  T target{};
  from_value(from_python(object), ref_to(target));
  return target;
}

inline std::string_view view_of(const nb::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }

/// Of a string or a vector of numbers.
template <class Items>
nb::bytes bytes_of(const Items& items) {
  return nb::bytes(items.data(), items.size() * sizeof(typename Items::value_type));
}

/// Lets other Python threads run meanwhile. `work` must touch nothing that they could change.
template <class Work>
auto without_gil(const Work& work) {
  const nb::gil_scoped_release released;
  return work();
}

/// Holds what works without the GIL, and keeps other Python threads from it meanwhile.
template <class T>
class Exclusive {
 public:
  explicit Exclusive(std::unique_ptr<T> held) : held_(std::move(held)) {}

  T& operator*() const {
    if (busy_) throw std::logic_error("the match or environment is in use by another thread");
    return *held_;
  }
  T* operator->() const { return &**this; }

  /// Calls `work` on it without the GIL.
  template <class Work>
  auto run(const Work& work) {
    T& held = **this;
    busy_ = true;
    const std::unique_ptr<bool, void (*)(bool*)> release(&busy_, [](bool* busy) { *busy = false; });
    return without_gil([&] { return work(held); });
  }

 private:
  std::unique_ptr<T> held_;
  bool busy_ = false;  ///< Guarded by the GIL.
};

/// A match that Python steps. Between steps, the caller gives the orders of the seats that have no agent.
struct SteppedMatch {
  explicit SteppedMatch(Match played) : match(std::move(played)) {}

  Match match;
  std::optional<Programs> programs;
  HostedMatch hosted{match};
};
using MatchHandle = Exclusive<SteppedMatch>;

inline MatchHandle handle_for(Match match, PolicySeats policies = {}) {
  auto stepped = std::make_unique<SteppedMatch>(std::move(match));
  stepped->hosted.seat_policies(std::move(policies));
  return MatchHandle(std::move(stepped));
}

/// Runs Python's signal handlers, whose exceptions abandon the match. It takes the GIL only now and then,
/// because that means a wait whenever another thread is busy.
struct SignalCheck {
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds period{50};
  Clock::time_point last = Clock::now();

  void operator()() {
    if (Clock::now() - last < period) return;
    const nb::gil_scoped_acquire held;
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    last = Clock::now();
  }
};

/// Python gives each `agent` as it would be typed on the command line.
MatchSpec spec_from(nb::handle request);

void bind_batches(nb::module_& module);
void bind_maps(nb::module_& module);
void bind_matches(nb::module_& module);
void bind_replays(nb::module_& module);
void bind_tasks(nb::module_& module);

}  // namespace holmgang::python
