#pragma once

#include <set>

#include "hosting/hosted_match.hpp"
#include "server/context.hpp"
#include "server/inspector/match_history.hpp"
#include "server/live/viewers.hpp"
#include "server/stream/stream.hpp"

namespace holmgang::server {

/// Streams a match to its viewers: one stream for each person, and one for spectators.
class Publisher {
 public:
  /// Publishes the headers, with the further keys of `header`, and the present tick. `luck` is a fork's.
  Publisher(const Context& context, Match& match, Viewers& viewers, const Value::Object& header,
            std::vector<FreshLuck> luck);

  void publish_tick();
  /// Of all that has been published. Null if people play.
  std::shared_ptr<const MatchHistory> history() const { return history_; }
  /// Viewers are told of every seat, and whoever runs the server of the first of each agent.
  void report_crashes(const HostedMatch& hosted);
  /// Ends every stream with this line, to which it adds as much of the result as that stream may hold.
  void publish_end(Value end, const MatchResult& result);

 private:
  std::string traceback_of(Seat seat) const;
  void keep_history();

  const Context& context_;
  Match& match_;
  Viewers& viewers_;
  Scene scene_{match_.map()};
  std::map<std::optional<Seat>, LiveStream> streams_;
  std::shared_ptr<MatchHistory> history_;
  std::set<Seat> crashed_;
  std::set<std::string> announced_;
};

}  // namespace holmgang::server
