#include "server/venue.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "server/stream/stream.hpp"

namespace holmgang::server {
namespace {

constexpr std::size_t most_waiting_acts = 4;
constexpr std::size_t most_waiting_queries = 32;
constexpr std::size_t most_actions_in_an_act = 16;
constexpr std::size_t message_bytes = 256'000;

}  // namespace

class Venue::Viewer final : public Channel {
 public:
  /// With the venue locked.
  Viewer(std::shared_ptr<Venue> venue, std::optional<Seat> own_seat, std::function<void()> own_wake)
      : seat(own_seat), wake(std::move(own_wake)), venue_(std::move(venue)) {
    venue_->viewers_.push_back(this);
  }
  Viewer(const Viewer&) = delete;
  Viewer& operator=(const Viewer&) = delete;
  ~Viewer() override {
    const std::scoped_lock lock(venue_->mutex_);
    venue_->viewers_.remove(this);
    if (venue_->waits_for_the_word_) venue_->paused_ = true;
    venue_->note_change();
  }

  std::string next() override {
    const std::scoped_lock lock(venue_->mutex_);
    const KeptStream& stream = venue_->streams_[seat];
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
    if (std::exchange(lacks_status, false)) lines += venue_->status_line();
    return lines + std::exchange(private_lines, "");
  }

  void receive(std::string_view text) override {
    const Value message = parse_json(text);
    const std::scoped_lock lock(venue_->mutex_);
    venue_->obey(seat, message);
  }

  std::optional<Seat> seat;
  std::function<void()> wake;
  std::string private_lines;
  bool lacks_status = true;

 private:
  std::shared_ptr<Venue> venue_;
  bool lacks_header_ = true;
  std::uint64_t sent_ = 0;
};

Venue::Venue(const std::vector<Seat>& people, bool waits_for_the_word)
    : waits_for_the_word_(waits_for_the_word), paused_(waits_for_the_word) {
  streams_[std::nullopt];
  for (const Seat seat : people) {
    people_[seat];
    streams_[seat];
  }
}

std::unique_ptr<Channel> Venue::join(std::optional<Seat> seat, std::function<void()> wake) {
  const std::scoped_lock lock(mutex_);
  if (seat && !people_.contains(*seat)) throw InputError(fmt::format("seat {} is not for a person", *seat));
  if (!seat && !people_.empty() && !closed_)
    throw InputError("people are playing this match; it can be watched when it is over");
  auto viewer = std::make_unique<Viewer>(shared_from_this(), seat, std::move(wake));
  visited_ = true;
  note_change();
  return viewer;
}

void Venue::obey(std::optional<Seat> seat, const Value& message) {
  const std::string& type = message["type"].text();
  if (type == "act" || type == "query") {
    if (!seat) throw InputError("only a person in a seat can " + type);
    Person& person = people_.at(*seat);
    if (type == "act") {
      const Value::List& actions = message["actions"].list();
      if (actions.size() > most_actions_in_an_act) throw InputError("too many actions for one tick");
      person.acts.push_back(actions);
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

std::vector<Seat> Venue::absent() const {
  std::vector<Seat> seats;
  for (const auto& [seat, person] : people_) {
    if (std::ranges::find(viewers_, std::optional(seat), &Viewer::seat) == viewers_.end())
      seats.push_back(seat);
  }
  return seats;
}

std::string Venue::status_line() const {
  return line_of(Value::Object{{"type", "status"},
                               {"paused", paused_},
                               {"speed", speed_},
                               {"absent", to_value(ref_to(absent()))},
                               {"crashes", crashes_}});
}

void Venue::note_change() {
  for (Viewer* viewer : viewers_) {
    viewer->lacks_status = true;
    viewer->wake();
  }
  has_news_ = true;
  wanted_.notify_all();
}

void Venue::publish(std::optional<Seat> seat, std::string line, bool starts_a_stretch) {
  const std::scoped_lock lock(mutex_);
  KeptStream& stream = streams_.at(seat);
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

void Venue::tell(Seat seat, const Value& message) {
  const std::string line = line_of(message);
  const std::scoped_lock lock(mutex_);
  for (Viewer* viewer : viewers_) {
    if (viewer->seat != seat || viewer->private_lines.size() > message_bytes) continue;
    viewer->private_lines += line;
    viewer->wake();
  }
}

void Venue::report_crash(Seat seat, const std::string& error, const std::string& log) {
  const std::scoped_lock lock(mutex_);
  crashes_.emplace_back(Value::Object{{"seat", seat}, {"error", error}, {"log", log}});
  note_change();
}

void Venue::close(const std::string& line) {
  const std::scoped_lock lock(mutex_);
  closed_ = true;
  for (auto& [seat, stream] : streams_) stream.latest.append(line);
  for (Viewer* viewer : viewers_) viewer->wake();
}

bool Venue::closed() const {
  const std::scoped_lock lock(mutex_);
  return closed_;
}

void Venue::wait_until(Clock::time_point deadline) {
  std::unique_lock lock(mutex_);
  wanted_.wait_until(lock, deadline, [&] { return std::exchange(has_news_, false); });
}

double Venue::pace() const {
  const std::scoped_lock lock(mutex_);
  return paused_ || !visited_ || !absent().empty() ? 0 : speed_;
}

Value::List Venue::take_actions(Seat seat) {
  const std::scoped_lock lock(mutex_);
  std::deque<Value::List>& acts = people_.at(seat).acts;
  if (acts.empty()) return {};
  Value::List actions = std::move(acts.front());
  acts.pop_front();
  return actions;
}

std::deque<Value> Venue::take_queries(Seat seat) {
  const std::scoped_lock lock(mutex_);
  return std::exchange(people_.at(seat).queries, {});
}

bool Venue::take_wish_to_save() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(asked_to_save_, false);
}

void Venue::ask_to_end() {
  const std::scoped_lock lock(mutex_);
  asked_to_end_ = true;
  has_news_ = true;
  wanted_.notify_all();
}

bool Venue::asked_to_end() const {
  const std::scoped_lock lock(mutex_);
  return asked_to_end_;
}

}  // namespace holmgang::server
