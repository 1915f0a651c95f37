#include "server/live/viewers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <utility>

namespace holmgang::server {
namespace {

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
    if (all_->viewers_.remove(this) == 0) return;
    if (seat) all_->people_.set_present(*seat, false);
    if (all_->pauses_unattended_) all_->paused_ = true;
    all_->note_change();
  }

  std::string next() override {
    const std::scoped_lock lock(all_->mutex_);
    if (replaced) return std::exchange(private_lines, "");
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
    if (std::exchange(lacks_status, false)) {
      // Even a repeated line would tell that something has happened to a rival.
      const std::string status = all_->status_line(seat);
      if (std::exchange(status_, status) != status) lines += status;
    }
    return lines + std::exchange(private_lines, "");
  }

  void receive(std::string_view text) override {
    const Value message = parse_json(text);
    const std::scoped_lock lock(all_->mutex_);
    if (!replaced) all_->obey(seat, message);
  }

  std::optional<Seat> seat;
  std::function<void()> wake;
  std::string private_lines;
  bool lacks_status = true;
  bool replaced = false;  ///< Whether another viewer has taken its seat.

 private:
  std::shared_ptr<Viewers> all_;
  std::string status_;
  bool lacks_header_ = true;
  std::uint64_t sent_ = 0;
};

Viewers::Viewers(const std::vector<Seat>& people, bool pauses_unattended)
    : people_(people), pauses_unattended_(pauses_unattended && people.empty()), paused_(pauses_unattended_) {
  streams_[std::nullopt];
  for (const Seat seat : people) streams_[seat];
}

std::unique_ptr<Channel> Viewers::join(std::optional<Seat> seat, std::function<void()> wake) {
  const std::scoped_lock lock(mutex_);
  if (seat && !people_.contains(*seat)) throw InputError(fmt::format("seat {} is not for a person", *seat));
  if (!seat && !people_.empty() && !closed_)
    throw InputError("people are playing this match; it can be watched when it is over");
  if (seat && !closed_) {
    for (Viewer* earlier : viewers_) {
      if (earlier->seat != seat) continue;
      earlier->replaced = true;
      earlier->private_lines =
          error_line(InputError(fmt::format("Seat {} was taken in another window.", *seat)));
      earlier->wake();
    }
    std::erase_if(viewers_, std::mem_fn(&Viewer::replaced));
    people_.set_present(*seat, true);
  }
  auto viewer = std::make_unique<Viewer>(shared_from_this(), seat, std::move(wake));
  visited_ = true;
  note_change();
  return viewer;
}

void Viewers::obey(std::optional<Seat> seat, const Value& message) {
  const std::string& type = message["type"].text();
  const bool is_order = type == "act" || type == "query";
  if (is_order || type == "retire" || type == "watch" || type == "skip" || (seat && type == "pause")) {
    if (!seat) throw InputError("only a person in a seat can " + type);
    people_.obey(*seat, type, message);
  } else if (type == "pause") {
    from_value(message["paused"], ref_to(paused_));
  } else if (type == "speed") {
    if (people_.empty()) speed_ = std::clamp(message["speed"].number(), 0.25, 32.0);
  } else if (type == "save") {
    asked_to_save_ = true;
  } else if (type == "end") {
    asked_to_end_ = asked_to_end_ || !seat || people_.may_end(*seat);
  } else {
    throw InputError(unknown_name("message type", type,
                                  std::vector<std::string>{"act", "query", "retire", "watch", "skip", "pause",
                                                           "speed", "save", "end"}));
  }
  if (!is_order) return note_change();
  if (type == "query") {
    has_news_ = true;
    wanted_.notify_all();
  }
}

std::vector<Seat> Viewers::absent() const {
  const std::scoped_lock lock(mutex_);
  return people_.absent();
}

std::string Viewers::status_line(std::optional<Seat> seat) const {
  return line_of(Value::Object{{"type", "status"},
                               {"paused", paused_ || !people_.pausing().empty()},
                               {"speed", speed_},
                               {"absent", to_value(ref_to(people_.absent()))},
                               {"pausing", to_value(ref_to(people_.pausing()))},
                               {"person", seat ? people_.status_of(*seat) : Value()},
                               {"checkpoint", checkpoint_},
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

void Viewers::report_activity(const Match& match) {
  const std::scoped_lock lock(mutex_);
  if (people_.note_activity(match)) note_change();
}

void Viewers::report_checkpoint(int tick, const std::string& command) {
  const std::scoped_lock lock(mutex_);
  checkpoint_ = Value::Object{{"tick", tick}, {"command", command}};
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
  if (paused_ || !visited_ || people_.awaited()) return 0;
  return people_.skipping() ? std::numeric_limits<double>::infinity() : speed_;
}

Value::List Viewers::take_actions(Seat seat, bool at_turn) {
  const std::scoped_lock lock(mutex_);
  return people_.take_actions(seat, at_turn);
}

std::deque<Value> Viewers::take_queries(Seat seat) {
  const std::scoped_lock lock(mutex_);
  return people_.take_queries(seat);
}

std::optional<WatchRequest> Viewers::take_watch_request(Seat seat) {
  const std::scoped_lock lock(mutex_);
  return people_.take_watch_request(seat);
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
