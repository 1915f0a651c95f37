#pragma once

#include "league/play/referee.hpp"
#include "league/site/permits.hpp"
#include "league/site/replies.hpp"
#include "server/inspector/observations.hpp"

namespace holmgang::league {

/// The routes of web/src/league/api.ts, and those that the viewer needs. A token comes only in a header,
/// which no other site can make a browser send. So it needs no check of hosts or origins, and works behind
/// any proxy.
class Site final : public server::Application {
 public:
  Site(League& league, const Referee& referee);

  server::Admission admit(const server::Request& request) override;
  server::Reply reply(const server::Request& request) override;
  std::unique_ptr<Channel> open(const server::Request& request, std::function<void()> wake) override;
  void wind_up() override {}

 private:
  enum class Access : std::uint8_t { anyone, holders, students, teacher };
  enum class Lane : std::uint8_t { pages, files, replays };
  struct Route;
  /// A request that its route's access allows. The holder is empty on a route for anyone.
  struct Call;

  static const Route& route_of(const server::Request& request);
  Holder holder_for(const server::Request& request, const Route& route) const;

  // What is another's is refused just as what does not exist.
  Submission own_upload(const Call& call, SubmissionId id) const;
  MatchSummary own_match(const Call& call, MatchId id) const;
  Files files_of(const Submission& submission) const;

  server::Reply page(const Call& call);
  server::Reply editor(const Call& call);
  server::Reply viewer(const Call& call);
  server::Reply board(const Call& call);
  server::Reply holder(const Call& call);
  server::Reply starter(const Call& call);
  server::Reply reference(const Call& call);
  server::Reply entrant(const Call& call);
  server::Reply matches(const Call& call);
  server::Reply upload(const Call& call);
  server::Reply edit(const Call& call);
  server::Reply diagnosis(const Call& call);
  server::Reply files(const Call& call);
  server::Reply download(const Call& call);
  server::Reply replay(const Call& call);
  server::Reply observation(const Call& call);
  server::Reply roll(const Call& call);
  server::Reply link(const Call& call);

  server::Reply hand_in(const Call& call, std::string name, Files handed);

  League& league_;
  const Referee& referee_;
  Asset page_, editor_, viewer_;
  Value sdk_files_;
  Permits for_files_, for_replays_;
  server::ReplayObservations observations_;
};

}  // namespace holmgang::league
