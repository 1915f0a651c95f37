#include "server/live/people.hpp"

#include <algorithm>
#include <utility>

#include "holmgang/core/error.hpp"

namespace holmgang::server {
namespace {

constexpr std::size_t most_waiting_acts = 4;
constexpr std::size_t most_waiting_queries = 32;
constexpr std::size_t most_actions_in_an_act = 16;

template <class Person, class Test>
std::vector<Seat> seats_where(const std::map<Seat, Person>& people, const Test& test) {
  std::vector<Seat> seats;
  for (const auto& [seat, person] : people) {
    if (test(person)) seats.push_back(seat);
  }
  return seats;
}

}  // namespace

People::People(const std::vector<Seat>& seats) {
  for (const Seat seat : seats) people_[seat];
}

void People::set_present(Seat seat, bool present) {
  Person& person = people_.at(seat);
  person.present = present;
  person.paused = true;
  if (present) skipping_ = false;
}

bool People::note_activity(const Match& match) {
  bool changed = false;
  for (auto& [seat, person] : people_) {
    const bool active = match.active(seat);
    changed = std::exchange(person.active, active) != active || changed;
  }
  return changed;
}

// A `retire` or a `skip` at the wrong moment is ignored, since it may have crossed a tick on its way.
void People::obey(Seat seat, const std::string& type, const Value& message) {
  Person& person = people_.at(seat);
  if (type == "act") {
    const Value::List& actions = message["actions"].list();
    if (actions.size() > most_actions_in_an_act) throw InputError("too many actions for one tick");
    person.acts.push_back({actions, message.find("by_turn") != nullptr && message["by_turn"] == Value(true)});
    if (person.acts.size() > most_waiting_acts) person.acts.pop_front();
  } else if (type == "query" && person.queries.size() < most_waiting_queries) {
    person.queries.emplace_back(Value::Object{{"id", message["id"]}, {"query", message["query"]}});
  } else if (type == "pause") {
    from_value(message["paused"], ref_to(person.paused));
    if (person.paused) skipping_ = false;
  } else if (type == "retire" && !person.active && !person.retired) {
    person.retired = person.paused = true;
  } else if (type == "watch") {
    person.watch_step = message["step"].number() < 0 ? -1 : 1;
  } else if (type == "skip" && playing().empty()) {
    skipping_ = true;
    person.paused = false;
  }
}

std::vector<Seat> People::playing() const {
  return seats_where(people_, [](const Person& person) { return !person.retired; });
}

std::vector<Seat> People::absent() const {
  const bool deserted = playing().empty() &&
                        std::ranges::none_of(people_, [](const auto& entry) { return entry.second.present; });
  return seats_where(people_,
                     [&](const Person& person) { return !person.present && (!person.retired || deserted); });
}

std::vector<Seat> People::pausing() const {
  if (skipping_) return {};
  const bool all_retired = playing().empty();
  return seats_where(people_, [&](const Person& person) {
    return person.present && person.paused && (!person.retired || all_retired);
  });
}

Value People::status_of(Seat seat) const {
  const Person& person = people_.at(seat);
  return Value::Object{{"active", person.active},
                       {"retired", person.retired},
                       {"may_skip", playing().empty()},
                       {"skipping", skipping_}};
}

Value::List People::take_actions(Seat seat, bool at_turn) {
  Person& person = people_.at(seat);
  std::deque<Act>& acts = person.acts;
  if (person.retired || acts.empty() || (acts.front().by_turn && !at_turn)) return {};
  Value::List actions = std::move(acts.front().actions);
  acts.pop_front();
  return actions;
}

std::deque<Value> People::take_queries(Seat seat) { return std::exchange(people_.at(seat).queries, {}); }

std::optional<WatchRequest> People::take_watch_request(Seat seat) {
  Person& person = people_.at(seat);
  if (!person.retired) return std::nullopt;
  return WatchRequest{std::exchange(person.watch_step, 0), playing()};
}

}  // namespace holmgang::server
