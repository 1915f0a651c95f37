#include "server/app.hpp"

#include "holmgang/core/limits.hpp"
#include "holmgang/core/text.hpp"
#include "hosting/run.hpp"
#include "server/endless/chunk_messages.hpp"
#include "server/page.hpp"
#include "server/tournaments.hpp"

namespace holmgang::server {
namespace {

Reply html(std::string page) { return {.type = "text/html; charset=utf-8", .body = std::move(page)}; }

bool is_upload(const Request& request) {
  return request.method == "POST" && request.is_at("api/heightmaps/*");
}

/// An empty object if the query lacks the key.
Value json_in_query(const Request& request, const std::string& key) {
  return request.query.contains(key) ? parse_json(request.query.at(key)) : Value::Object();
}

std::optional<Seat> seat_in(const Request& request) {
  if (!request.query.contains("seat")) return std::nullopt;
  const double number = parse_number(request.query.at("seat")).value_or(-1);
  if (number < 0 || number >= limits::players)
    throw InputError("there is no seat " + in_quotes(request.query.at("seat")));
  return static_cast<Seat>(number);
}

}  // namespace

App::App(const Registry& registry, const AppOptions& options)
    : hosting_(options.hosting),
      gate_(options.host),
      library_(options.folder),
      context_{registry, library_, Progress(data_folder() / "progress.hprogress"), options.hooks_for_match,
               options.announce},
      catalogue_(context_, options.agents),
      studio_(context_),
      observations_(registry, [this](const std::string& name) {
        return replay_named(context_.registry, library_, name);
      }) {
  for (const GameEntry& game : registry.games())
    hosts_.try_emplace(game.name, game, context_, catalogue_, matches_);
}

Admission App::admit(const Request& request) {
  gate_.admit(request);
  return {.most_body_bytes = is_upload(request) ? Studio::most_heightmap_bytes : limits::protocol_line_bytes};
}

Reply App::reply(const Request& request) {
  // A browser carries the address's fragment over.
  if (Gate::brings_a_ticket(request)) return {.status = 303, .headers = {{"Location", "/?token=" + token()}}};
  if (request.method == "GET") return get(request);
  if (request.method != "POST") throw HttpError(405, "only GET and POST are served");
  return {.body = to_json(post(request))};
}

Reply App::get(const Request& request) {
  const std::vector<std::string>& path = request.path;
  if (path.empty()) return html(app_page(context_.registry));
  if (request.is_at("api/catalogue")) return {.body = to_json(catalogue_.overview(matches_.list()))};
  if (request.is_at("api/maps/*")) return {.body = to_json(studio_.open(path[2]))};
  if (request.is_at("api/tournaments/*/report")) return html(report_of(library_, path[2]));
  const bool as_page = request.is_at("api/replays/*/page");
  if (!as_page && !request.is_at("api/replays/*")) throw HttpError::not_found();
  Reply reply = as_page ? html("") : Reply{.type = "application/x-ndjson"};
  const Replay replay = replay_named(context_.registry, library_, path[2]);
  if (!as_page) observations_.keep(path[2], replay);
  const ByteSink sink = [&](std::string_view piece) { reply.long_body.append(piece); };
  // A page is for handing out.
  const bool with_logs = !as_page || request.query.contains("logs");
  (as_page ? write_page : write_stream)(context_.registry, replay,
                                        with_logs ? Disclosure::everything() : Disclosure{}, sink);
  return reply;
}

Value App::post(const Request& request) {
  const std::vector<std::string>& path = request.path;
  const auto body = [&] { return parse_json(request.body); };
  if (is_upload(request))
    return studio_.add_heightmap(path[2], request.body, json_in_query(request, "format"));
  if (request.is_at("api/studio")) return studio_.preview(body());
  if (request.is_at("api/maps")) return studio_.save(body());
  if (request.is_at("api/chunks")) return studio_chunks(context_.registry, body());
  if (request.is_at("api/layout")) return catalogue_.layout_for(body());
  if (request.is_at("api/forks")) return add_fork(catalogue_.fork_for(body()));
  if (request.is_at("api/matches")) return Value::Object{{"id", add_match(catalogue_.spec_for(body()))}};
  if (request.is_at("api/results")) return list_results(library_, body());
  if (request.is_at("api/observation")) return observation(body());
  if (request.is_at("api/games/*/*")) return game_app(path[2]).post(path[3], body());
  throw HttpError::not_found();
}

Value App::observation(const Value& request) {
  const Value* live = request.find("match");
  return live != nullptr ? observation_in(*matches_.history(live->text()), request)
                         : observations_.observation(request);
}

std::unique_ptr<Channel> App::open(const Request& request, std::function<void()> wake) {
  const std::vector<std::string>& path = request.path;
  if (request.is_at("api/matches/*")) return matches_.join(path[2], seat_in(request), std::move(wake));
  if (request.is_at("api/games/*/*"))
    return game_app(path[2]).open(path[3], json_in_query(request, "request"), wake);
  throw InputError("there is no stream at this address");
}

std::string App::add_match(MatchSpec spec) {
  spec.hosting = hosting_;
  Match match = start_match(context_.registry, spec, resolve(context_.registry, spec.plan));
  return matches_.add(std::make_unique<LiveMatch>(context_, std::move(match), spec, nullptr));
}

Value App::add_fork(const Fork& fork) {
  const std::string id = matches_.add(
      std::make_unique<LiveMatch>(context_, fork.start(), MatchSpec{.hosting = hosting_}, nullptr, fork));
  return Value::Object{{"id", id}, {"people", to_value(ref_to(people_in(fork.config())))}};
}

}  // namespace holmgang::server
