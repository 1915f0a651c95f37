#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include "holmgang/app/messages.hpp"
#include "holmgang/engine/match.hpp"
#include "holmgang/hosting.hpp"

// What a game may add to the browser app's server, such as a menu, a shop or saves. The game implements
// GameApp, and registers it with `Registry::add_app`. The server implements AppHost.
namespace holmgang {

/// The seats with neither an agent nor a program.
std::vector<Seat> people_in(const MatchConfig& config);

/// Follows one live match, on that match's thread. If an `on_` function throws, its message is shown to the
/// match's people and to whoever runs the server, and the match goes on.
class MatchListener {
 public:
  virtual ~MatchListener() = default;

  /// Further keys for the stream's `header` message.
  virtual Value::Object header() const { return {}; }
  /// After each tick, before any viewer sees it.
  virtual void on_tick(const Match& /*match*/) {}
  virtual void on_pause(const Match& /*match*/) {}
  /// A viewer has sent `save`. Unless this throws, the people are told `saved`.
  virtual void on_save(const Match& /*match*/) { throw InputError("This match cannot be saved"); }
  /// The match is over, or was ended early. It may add keys to the stream's `end` message.
  virtual void on_end(const Match& /*match*/, Value& /*end*/) {}
};

/// Supplies one viewer with the chunks of endless terrain around a moving point. No call waits for a chunk.
class TerrainFeed {
 public:
  virtual ~TerrainFeed() = default;

  virtual void follow(double x, double z) = 0;
  /// Lines for the viewer's Channel; empty if there are none yet.
  virtual std::string take() = 0;
};

/// The server, as one game's app meets it. It outlives the app. Any thread may call it, but no listener
/// may call `play` or `end`.
class AppHost {
 public:
  virtual ~AppHost() = default;

  virtual const Registry& registry() const = 0;
  /// For what the game's players keep. It need not exist yet, and other servers may share it.
  virtual std::filesystem::path profiles_folder() const = 0;
  /// The presets of the game's agents that the user offers with `--agent`.
  virtual std::vector<AgentSpec> presets() const = 0;

  /// At tick 0 on the spec's map. Throws InputError.
  virtual Match new_match(const MatchSpec& spec) const = 0;
  /// Plays a new or loaded match by the clock, records it, and returns the ID for `#/match/ID`. It
  /// starts paused, and pauses whenever a viewer leaves. Throws InputError if a seat
  /// names a program, so that no saved file starts one.
  virtual std::string play(Match match, std::unique_ptr<MatchListener> listener) = 0;
  /// Returns once the listener has had `on_end`. It ignores the ID of a match that is not being played.
  virtual void end(const std::string& id) = 0;

  /// To `reach` metres. It calls `wake`, from any thread, when there is more to take.
  virtual std::unique_ptr<TerrainFeed> feed_terrain(Landscape landscape, double reach,
                                                    std::function<void()> wake) const = 0;
};

/// What the user gave to `holmgang play GAME`.
struct PlayOptions {
  std::optional<Seed> seed;
  Settings rules;
  std::string map;  ///< As in MatchSpec.
  Settings map_settings;
};

/// A game's part of the server. It is made as the server starts, and outlives its matches and channels.
/// Several threads may call it at once. Each function throws InputError or HttpError to turn a request down.
class GameApp {
 public:
  virtual ~GameApp() = default;

  /// For `holmgang play GAME` with no agent, `--option` or `--replay`, before any request. Returns the screen
  /// to open, such as `#/games/GAME`, or none for a single match.
  virtual std::optional<std::string> on_play(const PlayOptions& /*options*/) { return std::nullopt; }
  /// Answers `POST /api/games/GAME/ROUTE`.
  virtual Value post(const std::string& /*route*/, const Value& /*body*/) { throw HttpError::not_found(); }
  /// Opens the WebSocket `/api/games/GAME/ROUTE?request=JSON`, and must not take long. The channel calls
  /// `wake`, from any thread, when it has more to send.
  virtual std::unique_ptr<Channel> open(const std::string& /*route*/, const Value& /*request*/,
                                        const std::function<void()>& /*wake*/) {
    throw HttpError::not_found();
  }
};

}  // namespace holmgang
