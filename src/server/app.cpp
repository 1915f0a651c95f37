#include "server/app.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "holmgang/core/limits.hpp"
#include "holmgang/core/text.hpp"
#include "hosting/descriptions.hpp"
#include "server/endless/chunk_messages.hpp"
#include "server/endless/training.hpp"
#include "server/page.hpp"
#include "server/tournaments.hpp"
#include "world/import/import.hpp"

namespace holmgang::server {
namespace {

constexpr int most_running_matches = 16;
constexpr int most_trainings = 8;
/// So that a reload of the final scores still works.
constexpr int most_finished_matches = 4;

Reply html(std::string page) { return {.type = "text/html; charset=utf-8", .body = std::move(page)}; }

bool flag_in(const Value& request, const char* key) {
  return request.find(key) != nullptr && request[key] == Value(true);
}

Value match_summary(const std::string& id, const MatchConfig& config) {
  Value::List names;
  for (const SeatConfig& seat : config.seats) names.emplace_back(seat.name);
  return Value::Object{
      {"id", id}, {"game", config.game}, {"names", names}, {"people", to_value(ref_to(people_in(config)))}};
}

}  // namespace

App::App(const Registry& registry, const AppOptions& options)
    : registry_(registry),
      hosting_(options.hosting),
      gate_(options.host),
      library_(options.folder),
      catalogue_(registry, options.agents),
      grounds_{registry, library_, Progress(data_folder() / "progress.hprogress"), options.hooks_for_match,
               options.announce} {}

std::size_t App::most_body_bytes(const Request& request) const {
  return Heightmaps::is_upload(request) ? Heightmaps::most_bytes : limits::protocol_line_bytes;
}

Reply App::reply(const Request& request) {
  // A browser carries the address's fragment over.
  if (Gate::brings_a_ticket(request)) return {.status = 303, .location = "/?token=" + token()};
  if (Heightmaps::is_upload(request)) return {.body = to_json(heightmaps_.add(request))};
  if (request.method == "GET") return get(request.path);
  if (request.method != "POST") throw Refusal(405, "only GET and POST are served");
  if (request.path.size() != 2 || request.path[0] != "api")
    throw Refusal(404, "there is nothing at this address");
  return {.body = to_json(post(request.path[1], parse_json(request.body)))};
}

Reply App::get(const std::vector<std::string>& path) {
  if (path.empty()) return html(app_page(registry_));
  const auto is = [&](const char* kind, std::size_t length) {
    return path.size() == length && path[0] == "api" && path[1] == kind;
  };
  if (is("catalogue", 2)) return {.body = to_json(overview())};
  if (is("maps", 3)) {
    const SharedMap map = load_map(library_.find(path[2], map_extension));
    return {.body = to_json(Value::Object{{"scene", Scene(map).whole()},
                                          {"info", describe_map(*map)},
                                          {"origin", to_value(ref_to(map->origin()))},
                                          {"import_parameters", describe_import_parameters()}})};
  }
  if (is("tournaments", 4) && path[3] == "report") return html(report_of(library_, path[2]));
  if (is("replays", 3) || (is("replays", 4) && path[3] == "page")) {
    const Replay replay = replay_named(registry_, library_, path[2]);
    const bool as_page = path.size() == 4;
    Reply reply = as_page ? html("") : Reply{.type = "application/x-ndjson"};
    const ByteSink sink = [&](std::string_view piece) { reply.long_body.append(piece); };
    as_page ? write_page(registry_, replay, sink) : write_stream(replay, sink);
    return reply;
  }
  throw Refusal(404, "there is nothing at this address");
}

Value App::post(const std::string& what, const Value& body) {
  if (what == "matches") return Value::Object{{"id", add_match(catalogue_.spec_for(body, library_))}};
  if (what == "career") return Career(registry_, catalogue_, body["game"].text()).menu(body);
  if (what == "battles") return Value::Object{{"id", add_battle(body)}};
  if (what == "results") return list_results(library_, body);
  if (what == "chunks") return studio_chunks(registry_, body);
  if (what == "layout") {
    const MatchConfig config = resolve(registry_, {.game = body["game"].text(),
                                                   .teams = std::vector<AgentSpec>(team_count_in(body)),
                                                   .rules = settings_in(body, "rules")});
    return Value::Object{{"layout", to_value(ref_to(config.layout))}, {"rules", config.rules}};
  }
  if (what == "studio") {
    const Draft draft = draft_for(body);
    return Value::Object{{"scene", Scene(draft.map).whole()},
                         {"info", describe_map(*draft.map)},
                         {"layers", layers_of(draft)}};
  }
  if (what == "maps")
    return Value::Object{
        {"name", library_.save_map(body["name"].text(), *draft_for(body).map, flag_in(body, "overwrite"))}};
  throw Refusal(404, "there is nothing at this address");
}

Draft App::draft_for(const Value& request) const {
  const Settings settings = settings_in(request, "settings");
  const Stage last = flag_in(request, "objects") ? Stage::objects : Stage::surface;
  if (const Value* id = request.find("heightmap"))
    return import_heightmap(*heightmaps_.find(id->text()), settings, seed_in(request), last);
  return registry_.generator(request["generator"].text()).draft(settings, seed_in(request), last);
}

Value App::overview() {
  Value overview = Value::Object{{"folder", library_.folder().string()},
                                 {"maps", library_.list(map_extension)},
                                 {"replays", library_.list(replay_extension)},
                                 {"tournaments", list_tournaments(library_)}};
  Value::List games;
  for (const GameEntry& game : registry_.games()) {
    Value& described = games.emplace_back(catalogue_.describe(game));
    described.set("levels_won", 0);
    try {
      described.set("levels_won", grounds_.progress.levels_won(game.name));
    } catch (const InputError& error) {
      overview.set("warning",
                   fmt::format("Your progress cannot be read, and is left as it is. {}", error.what()));
    }
  }
  Value::List generators;
  for (const MapGenerator& generator : registry_.generators())
    generators.push_back(describe_generator(generator));
  Value::List running;
  const std::scoped_lock lock(mutex_);
  for (const auto& [id, match] : matches_) {
    if (!match->venue().closed()) running.push_back(match_summary(id, match->config()));
  }
  overview.set("games", games);
  overview.set("generators", generators);
  overview.set("matches", running);
  return overview;
}

void App::make_room() {
  const auto is_finished = [](const auto& entry) { return entry.second->venue().closed(); };
  while (std::ranges::count_if(matches_, is_finished) > most_finished_matches)
    matches_.erase(std::ranges::find_if(matches_, is_finished));
  if (std::ranges::count_if(matches_, std::not_fn(is_finished)) >= most_running_matches)
    throw Refusal(429,
                  fmt::format("{} matches are being played already; end one first", most_running_matches));
}

std::string App::add_match(MatchSpec spec) {
  spec.hosting = hosting_;
  return add(std::make_unique<LiveMatch>(grounds_, spec));
}

void App::set_terms(const std::string& game, const BattleTerms& terms) {
  Career(registry_, catalogue_, game).check(terms);
  terms_[game] = terms;
}

/// A player has one battle at a time. The one before is saved as it ends, and so can be continued.
std::string App::add_battle(const Value& request) {
  const std::string& game = request["game"].text();
  const Career career(registry_, catalogue_, game);
  const Home home = career.home_in(request);
  const std::scoped_lock starting(starting_a_battle_);
  {
    const std::scoped_lock lock(mutex_);
    for (const auto& [id, match] : matches_) {
      if (match->belongs_to(home)) match->end();
    }
  }
  return add(std::make_unique<LiveMatch>(grounds_, career.sit_down(home, request, terms_[game])));
}

std::string App::add(std::unique_ptr<LiveMatch> match) {
  const std::scoped_lock lock(mutex_);
  make_room();
  return matches_.emplace_back(std::to_string(++matches_made_), std::move(match)).first;
}

void App::wind_up() {
  const std::scoped_lock lock(mutex_);
  matches_.clear();
}

std::unique_ptr<Channel> App::open(const Request& request, std::function<void()> wake) {
  const std::vector<std::string>& path = request.path;
  if (path == std::vector<std::string>{"api", "training"} && request.query.contains("request")) {
    if (training_places_.use_count() > most_trainings)
      throw InputError(fmt::format("{} windows are in Training already; close one first", most_trainings));
    return run_in_real_time(training_for(registry_, parse_json(request.query.at("request")), wake),
                            training_places_);
  }
  if (path.size() != 3 || path[0] != "api" || path[1] != "matches")
    throw InputError("there is no stream at this address");
  std::optional<Seat> seat;
  if (const auto asked = request.query.find("seat"); asked != request.query.end()) {
    const double number = parse_number(asked->second).value_or(-1);
    if (number < 0 || number >= limits::players)
      throw InputError("there is no seat " + in_quotes(asked->second));
    seat = static_cast<Seat>(number);
  }
  const std::scoped_lock lock(mutex_);
  for (const auto& [id, match] : matches_) {
    if (id == path[2]) return match->venue().join(seat, std::move(wake));
  }
  throw InputError("this match is not being played; if it has ended, it is among the replays");
}

}  // namespace holmgang::server
