#include "server/live/viewers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace holmgang::server {
namespace {

constexpr std::size_t most_waiting_acts = 4;
constexpr std::size_t most_waiting_queries = 32;
constexpr std::size_t most_actions_in_an_act = 16;
constexpr std::size_t message_bytes = 256'000;

}  // namespace

class Viewers::Viewer final : public Channel {
 public:
  /// With `all` locked.
  Viewer(std::shared_ptr<Viewers> all, std::optional<Seat> own_seat, std::function<void()> own_wake)
      : seat(own_seat), wake(std::move(own_wake)), all_(std::move(all)) {
    all_->viewers_.push_back(this);
  }
  Viewer(const Viewer&) = delete;
  Viewer& operator=(const Viewer&) = delete;
  ~Viewer() override {
    const std::scoped_lock lock(all_->mutex_);
    all_->viewers_.remove(this);
    if (all_->pauses_unattended_) all_->paused_ = true;
    all_->note_change();
  }

  std::string next() override {
    const std::scoped_lock lock(all_->mutex_);
    const Backlog& stream = all_->streams_[seat];
    if (stream.header.empty()) return "";
    std::string lines = std::exchange(lacks_header_, false) ? stream.header : "";
    sent_ = std::max(sent_, stream.dropped);
    while (lines.size() < message_bytes) {
      const std::uint64_t offset = sent_ - stream.dropped;
      const std::string more = offset < stream.earlier.size()
                                   ? stream.earlier.read(offset)
                                   : stream.latest.read(offset - stream.earlier.size());
      if (more.empty()) break;
      sent_ += more.size();
      lines += more;
    }
    if (std::exchange(lacks_status, false)) lines += all_->status_line();
    return lines + std::exchange(private_lines, "");
  }

  void receive(std::string_view text) override {
    const Value message = parse_json(text);
    const std::scoped_lock lock(all_->mutex_);
    all_->obey(seat, message);
  }

  std::optional<Seat> seat;
  std::function<void()> wake;
  std::string private_lines;
  bool lacks_status = true;

 private:
  std::shared_ptr<Viewers> all_;
  bool lacks_header_ = true;
  std::uint64_t sent_ = 0;
};

Viewers::Viewers(const std::vector<Seat>& people, bool pauses_unattended)
    : pauses_unattended_(pauses_unattended), paused_(pauses_unattended) {
  streams_[std::nullopt];
  for (const Seat seat : people) {
    people_[seat];
    streams_[seat];
  }
}

std::unique_ptr<Channel> Viewers::join(std::optional<Seat> seat, std::function<void()> wake) {
  const std::scoped_lock lock(mutex_);
  if (seat && !people_.contains(*seat)) throw InputError(fmt::format("seat {} is not for a person", *seat));
  if (!seat && !people_.empty() && !closed_)
    throw InputError("people are playing this match; it can be watched when it is over");
  auto viewer = std::make_unique<Viewer>(shared_from_this(), seat, std::move(wake));
  visited_ = true;
  note_change();
  return viewer;
}

void Viewers::obey(std::optional<Seat> seat, const Value& message) {
  const std::string& type = message["type"].text();
  if (type == "act" || type == "query") {
    if (!seat) throw InputError("only a person in a seat can " + type);
    Person& person = people_.at(*seat);
    if (type == "act") {
      const Value::List& actions = message["actions"].list();
      if (actions.size() > most_actions_in_an_act) throw InputError("too many actions for one tick");
      person.acts.push_back(
          {actions, message.find("by_turn") != nullptr && message["by_turn"] == Value(true)});
      if (person.acts.size() > most_waiting_acts) person.acts.pop_front();
    } else if (person.queries.size() < most_waiting_queries) {
      person.queries.emplace_back(Value::Object{{"id", message["id"]}, {"query", message["query"]}});
      has_news_ = true;
      wanted_.notify_all();
    }
    return;
  }
  if (type == "pause") {
    from_value(message["paused"], ref_to(paused_));
  } else if (type == "speed") {
    if (people_.empty()) speed_ = std::clamp(message["speed"].number(), 0.25, 32.0);
  } else if (type == "save") {
    asked_to_save_ = true;
  } else if (type == "end") {
    asked_to_end_ = true;
  } else {
    throw InputError(unknown_name("message type", type,
                                  std::vector<std::string>{"act", "query", "pause", "speed", "save", "end"}));
  }
  note_change();
}

std::vector<Seat> Viewers::absent() const {
  std::vector<Seat> seats;
  for (const auto& [seat, person] : people_) {
    if (std::ranges::find(viewers_, std::optional(seat), &Viewer::seat) == viewers_.end())
      seats.push_back(seat);
  }
  return seats;
}

std::string Viewers::status_line() const {
  return line_of(Value::Object{{"type", "status"},
                               {"paused", paused_},
                               {"speed", speed_},
                               {"absent", to_value(ref_to(absent()))},
                               {"crashes", crashes_}});
}

void Viewers::note_change() {
  for (Viewer* viewer : viewers_) {
    viewer->lacks_status = true;
    viewer->wake();
  }
  has_news_ = true;
  wanted_.notify_all();
}

void Viewers::publish(std::optional<Seat> seat, std::string line, bool starts_a_stretch) {
  const std::scoped_lock lock(mutex_);
  Backlog& stream = streams_.at(seat);
  if (starts_a_stretch) {
    stream.dropped += stream.earlier.size();
    stream.earlier = std::exchange(stream.latest, {});
  }
  if (stream.header.empty()) {
    stream.header = std::move(line);
  } else {
    stream.latest.append(line);
  }
  for (Viewer* viewer : viewers_) {
    if (viewer->seat == seat) viewer->wake();
  }
}

void Viewers::tell(std::optional<Seat> seat, const Value& message) {
  const std::string line = line_of(message);
  const std::scoped_lock lock(mutex_);
  for (Viewer* viewer : viewers_) {
    if ((seat && viewer->seat != seat) || viewer->private_lines.size() > message_bytes) continue;
    viewer->private_lines += line;
    viewer->wake();
  }
}

void Viewers::report_crash(Seat seat, const std::string& error, const std::string& log) {
  const std::scoped_lock lock(mutex_);
  crashes_.emplace_back(Value::Object{{"seat", seat}, {"error", error}, {"log", log}});
  note_change();
}

void Viewers::close(const std::string& line) {
  close([&](std::optional<Seat> /*seat*/) { return line; });
}

void Viewers::close(const std::function<std::string(std::optional<Seat>)>& line_for) {
  const std::scoped_lock lock(mutex_);
  closed_ = true;
  for (auto& [seat, stream] : streams_) stream.latest.append(line_for(seat));
  for (Viewer* viewer : viewers_) viewer->wake();
}

bool Viewers::closed() const {
  const std::scoped_lock lock(mutex_);
  return closed_;
}

void Viewers::wait_for(std::chrono::steady_clock::duration longest) {
  std::unique_lock lock(mutex_);
  wanted_.wait_for(lock, longest, [&] { return std::exchange(has_news_, false); });
}

double Viewers::pace() const {
  const std::scoped_lock lock(mutex_);
  return paused_ || !visited_ || !absent().empty() ? 0 : speed_;
}

Value::List Viewers::take_actions(Seat seat, bool at_turn) {
  const std::scoped_lock lock(mutex_);
  std::deque<Act>& acts = people_.at(seat).acts;
  if (acts.empty() || (acts.front().by_turn && !at_turn)) return {};
  Value::List actions = std::move(acts.front().actions);
  acts.pop_front();
  return actions;
}

std::deque<Value> Viewers::take_queries(Seat seat) {
  const std::scoped_lock lock(mutex_);
  return std::exchange(people_.at(seat).queries, {});
}

bool Viewers::take_save_request() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(asked_to_save_, false);
}

void Viewers::ask_to_end() {
  const std::scoped_lock lock(mutex_);
  asked_to_end_ = true;
  has_news_ = true;
  wanted_.notify_all();
}

bool Viewers::asked_to_end() const {
  const std::scoped_lock lock(mutex_);
  return asked_to_end_;
}

}  // namespace holmgang::server
