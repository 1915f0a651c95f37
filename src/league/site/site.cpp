#include "league/site/site.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "holmgang/core/limits.hpp"
#include "holmgang/core/text.hpp"
#include "hosting/starters.hpp"
#include "league/founding.hpp"
#include "league/kits/kit.hpp"
#include "league/site/source_files.hpp"
#include "league/site/views.hpp"
#include "server/page.hpp"
#include "server/stream/stream.hpp"

namespace holmgang {

// In source files that the build writes.
std::string_view built_league_page();
std::string_view built_editor_page();

namespace league {
namespace {

constexpr const char* html_type = "text/html; charset=utf-8";
// Each is below the number of a lane's threads.
constexpr int most_transfers_each = 3, most_replays_each = 2;
constexpr std::size_t most_bytes_on_their_way = 16 * most_upload_bytes;
/// JSON takes many times its size in memory.
constexpr std::size_t most_edit_bytes = std::size_t{4} << 20U;

std::int64_t id_in(std::string_view text) {
  std::int64_t id = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), id);
  if (error != std::errc() || end != text.end() || id <= 0) throw HttpError::not_found();
  return id;
}

const std::string& in_query(const server::Request& request, const std::string& key) {
  if (!request.query.contains(key)) throw InputError("the address lacks ?" + key);
  return request.query.at(key);
}

}  // namespace

struct Site::Call {
  const server::Request& request;
  Holder holder;

  /// That of `api/THINGS/ID`.
  std::int64_t id() const { return id_in(request.path.at(2)); }
  Reader reader() const { return holder.is_teacher ? Reader::teacher : Reader::student; }
  bool may_see(EntrantId entrant) const { return holder.is_teacher || entrant == holder.entrant; }
  /// None for the teacher, who sees both.
  std::optional<int> team_in(const MatchSummary& match) const {
    if (holder.is_teacher) return std::nullopt;
    return match.sides[0].entrant == holder.entrant ? 0 : 1;
  }
  server::Reply answer(const Value& value) const { return json_reply(request, value); }
};

struct Site::Route {
  std::string_view method, pattern;
  Access access;
  Lane lane;
  server::Reply (Site::*serve)(const Call&);
  std::size_t most_body_bytes = 0;
};

Site::Site(League& league, const Referee& referee)
    : league_(league),
      referee_(referee),
      page_(html_type, std::string(built_league_page())),
      editor_("text/javascript; charset=utf-8", std::string(built_editor_page())),
      viewer_(html_type, server::app_page(league.game())),
      sdk_files_(reference_files_of(league)),
      for_files_(most_transfers_each, most_bytes_on_their_way),
      for_replays_(most_replays_each, most_bytes_on_their_way),
      observations_(league.registry(),
                    [&league](const std::string& id) { return Replay::decode(league.replay(id_in(id))); }) {}

const Site::Route& Site::route_of(const server::Request& request) {
  constexpr std::size_t small = limits::protocol_line_bytes;
  // tests/python/test_league_site.py reads this table, and tries each row as each kind of person.
  static constexpr auto routes = std::to_array<Route>({
      {"GET", "", Access::anyone, Lane::pages, &Site::page},
      {"GET", "editor.js", Access::anyone, Lane::pages, &Site::editor},
      {"GET", "watch", Access::anyone, Lane::pages, &Site::viewer},
      {"GET", "api/board", Access::anyone, Lane::pages, &Site::board},
      {"GET", "api/holder", Access::holders, Lane::pages, &Site::holder},
      {"GET", "api/starters/*", Access::holders, Lane::pages, &Site::starter},
      {"GET", "api/reference", Access::holders, Lane::pages, &Site::reference},
      {"GET", "api/entrants/*", Access::holders, Lane::pages, &Site::entrant},
      {"GET", "api/entrants/*/matches", Access::holders, Lane::pages, &Site::matches},
      {"POST", "api/uploads", Access::students, Lane::files, &Site::upload, most_upload_bytes},
      {"POST", "api/edits", Access::students, Lane::files, &Site::edit, most_edit_bytes},
      {"GET", "api/uploads/*/diagnosis", Access::holders, Lane::files, &Site::diagnosis},
      {"GET", "api/uploads/*/files", Access::holders, Lane::files, &Site::files},
      {"GET", "api/uploads/*/download", Access::holders, Lane::files, &Site::download},
      {"GET", "api/replays/*", Access::holders, Lane::replays, &Site::replay},
      {"POST", "api/observation", Access::holders, Lane::replays, &Site::observation, small},
      {"GET", "api/roll", Access::teacher, Lane::pages, &Site::roll},
      {"POST", "api/students/*/link", Access::teacher, Lane::files, &Site::link, small},
  });
  for (const Route& route : routes) {
    if (route.method == request.method && request.is_at(route.pattern)) return route;
  }
  throw HttpError::not_found();
}

Holder Site::holder_for(const server::Request& request, const Route& route) const {
  constexpr std::string_view scheme = "Bearer ";
  if (route.access == Access::anyone) return {};
  if (!request.authorization.starts_with(scheme)) throw HttpError(401, "open your private link first");
  const std::optional<Holder> found = league_.holder_of(request.authorization.substr(scheme.size()));
  if (!found)
    throw HttpError(401, "this link is incomplete, or has been replaced; ask your teacher for a new one");
  if (route.access == Access::teacher && !found->is_teacher) throw HttpError(403, "this is for the teacher");
  if (route.access == Access::students && found->is_teacher)
    throw HttpError(403, "this needs a student's link");
  return *found;
}

server::Admission Site::admit(const server::Request& request) {
  const Route& route = route_of(request);
  server::Admission admission{.most_body_bytes = route.most_body_bytes, .lane = static_cast<int>(route.lane)};
  // These have no body, so their tokens can wait for a thread of the lane.
  if (route.lane == Lane::pages) return admission;
  const std::size_t bytes =
      std::min(request.body_bytes.value_or(route.most_body_bytes), route.most_body_bytes);
  Permits& permits = route.lane == Lane::files ? for_files_ : for_replays_;
  admission.permit = permits.take(holder_for(request, route).entrant, bytes);
  return admission;
}

server::Reply Site::reply(const server::Request& request) {
  const Route& route = route_of(request);
  try {
    return (this->*route.serve)({request, holder_for(request, route)});
  } catch (const RateLimited& refusal) {
    server::Reply reply = server::Reply::failure(429, refusal.what());
    reply.headers["Retry-After"] = std::to_string(refusal.wait().count());
    return reply;
  } catch (const InputError&) {
    throw;
  } catch (const std::exception& error) {
    return server::Reply::failure(500, "the server has a trouble, so tell your teacher: " +
                                           without_server_paths(cause_of(error), league_.folder()));
  }
}

std::unique_ptr<Channel> Site::open(const server::Request& /*request*/, std::function<void()> /*wake*/) {
  throw HttpError::not_found();
}

Submission Site::own_upload(const Call& call, SubmissionId id) const {
  const std::optional<Submission> submission = league_.submission(id);
  if (!submission || !call.may_see(submission->entrant)) throw HttpError(404, "you have no such upload");
  return *submission;
}

MatchSummary Site::own_match(const Call& call, MatchId id) const {
  const std::optional<MatchSummary> match = league_.match(id, call.reader());
  if (!match || !(call.may_see(match->sides[0].entrant) || call.may_see(match->sides[1].entrant)))
    throw HttpError(404, "you have no such match");
  return *match;
}

Files Site::files_of(const Submission& submission) const {
  Files handed = league_.files(submission.id);
  if (handed.empty()) throw HttpError(404, "this upload could not be unpacked, so it has no files");
  return handed;
}

server::Reply Site::page(const Call& call) { return page_.reply_to(call.request); }
server::Reply Site::editor(const Call& call) { return editor_.reply_to(call.request); }
server::Reply Site::viewer(const Call& call) { return viewer_.reply_to(call.request); }
server::Reply Site::board(const Call& call) { return call.answer(board_view(league_)); }
server::Reply Site::roll(const Call& call) { return call.answer(roll_view(league_, referee_)); }

server::Reply Site::holder(const Call& call) {
  return call.answer(Value::Object{{"name", call.holder.name},
                                   {"entrant", call.holder.is_teacher ? Value() : Value(call.holder.entrant)},
                                   {"most_upload_bytes", most_upload_bytes}});
}

server::Reply Site::starter(const Call& call) {
  return call.answer(source_files_of(starter_for(league_.game(), call.request.path.at(2))));
}

server::Reply Site::reference(const Call& call) {
  return call.answer(
      Value::Object{{"rules", league_.settings()->resolved.record.rules}, {"files", sdk_files_}});
}

server::Reply Site::entrant(const Call& call) {
  const auto overview = league_.overview();
  const Entry* entry = overview->entry(call.id());
  if (entry == nullptr || !call.may_see(entry->id)) throw HttpError::not_found();
  return call.answer(entrant_view(league_, referee_, *entry));
}

server::Reply Site::matches(const Call& call) {
  constexpr std::int64_t most_listed = 1000;
  if (!call.may_see(call.id())) throw HttpError::not_found();
  const auto most = static_cast<int>(std::min(id_in(in_query(call.request, "most")), most_listed));
  Value::List views;
  views.reserve(most);
  for (const MatchSummary& match : league_.matches(call.id(), call.reader(), most))
    views.push_back(match_view(match, call.id(), call.reader()));
  return call.answer(views);
}

server::Reply Site::hand_in(const Call& call, std::string name, Files handed) {
  const Upload upload{call.holder.entrant, call.holder.student, std::move(name), std::move(handed)};
  return call.answer(upload_view(league_.submit(upload).submission));
}

server::Reply Site::upload(const Call& call) {
  constexpr std::size_t longest_name = 255;
  const std::string& name = in_query(call.request, "name");
  if (name.size() > longest_name) throw InputError("the file's name is too long");
  return hand_in(call, printable(name), unpack_upload(name, call.request.body));
}

server::Reply Site::edit(const Call& call) {
  const Value request = parse_json(call.request.body);
  Files base;
  if (request.find("base") != nullptr)
    base = files_of(own_upload(call, whole_number_in(request, "base", 1, INT32_MAX)));
  return hand_in(call, "written in the editor", files_from_editor(request["files"], base));
}

server::Reply Site::diagnosis(const Call& call) {
  return call.answer(diagnosis_of(league_, own_upload(call, call.id())));
}

server::Reply Site::files(const Call& call) {
  return call.answer(source_files_of(files_of(own_upload(call, call.id()))));
}

server::Reply Site::download(const Call& call) {
  const Submission submission = own_upload(call, call.id());
  return download_reply(files_of(submission), fmt::format("upload-{}", submission.number));
}

server::Reply Site::replay(const Call& call) {
  const MatchSummary match = own_match(call, call.id());
  const Replay recorded = Replay::decode(league_.replay(match.id));
  observations_.keep(std::to_string(match.id), recorded);
  const std::optional<int> team = call.team_in(match);
  server::Disclosure disclosure =
      team ? server::Disclosure::to_team(*team, recorded.config().layout) : server::Disclosure::everything();
  disclosure.team_names = {name_for(call.reader(), match.sides[0]), name_for(call.reader(), match.sides[1])};
  return compressed_reply(call.request, "application/x-ndjson", [&](const ByteSink& sink) {
    server::write_stream(league_.registry(), recorded, disclosure, sink);
  });
}

server::Reply Site::observation(const Call& call) {
  const Value request = parse_json(call.request.body);
  const MatchSummary match = own_match(call, id_in(request["replay"].text()));
  return call.answer(observations_.observation(request, call.team_in(match)));
}

server::Reply Site::link(const Call& call) {
  const std::vector<Member> members = league_.members();
  if (std::ranges::find(members, call.id(), &Member::id) == members.end()) throw HttpError::not_found();
  return call.answer(Value::Object{{"link", renew_link(league_, call.id())}});
}

}  // namespace league
}  // namespace holmgang
