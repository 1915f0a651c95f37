#include <gmock/gmock.h>

#include <thread>

#include "holmgang/built_ins.hpp"
#include "server/app.hpp"

namespace holmgang::server {
namespace {

class TickCounter final : public MatchListener {
 public:
  Value::Object header() const override { return {{"round", 7}}; }
  void on_tick(const Match& /*match*/) override {
    if (++ticks_ == 2) throw std::runtime_error("the disk is full");
  }
  void on_end(const Match& match, Value& end) override { end.set("all_counted", ticks_ == match.tick()); }

 private:
  int ticks_ = 0;
};

/// Starts a person's match against the agent or the program that a request names.
class Lobby final : public GameApp {
 public:
  explicit Lobby(AppHost& host) : host_(host) {}

  Value post(const std::string& route, const Value& body) override {
    const AgentSpec rival = route == "agent" ? AgentSpec{body.text()} : AgentSpec{.program = body.text()};
    const MatchSpec spec{.plan = {.game = "paintbol", .teams = {{}, rival}, .rules = {{"team_size", "1"}}},
                         .map_settings = {{"size", "100"}}};
    return host_.play(host_.new_match(spec), std::make_unique<TickCounter>());
  }

 private:
  AppHost& host_;
};

class GameApps : public testing::Test {
 protected:
  void TearDown() override { std::filesystem::remove_all(folder); }

  static Registry with_a_lobby() {
    Registry registry = built_ins();
    registry.add_app("paintbol",
                     [](AppHost& host) -> std::unique_ptr<GameApp> { return std::make_unique<Lobby>(host); });
    return registry;
  }

  Value post(const std::string& route, const Value& body) {
    const Request request{
        .method = "POST", .path = {"api", "games", "paintbol", route}, .body = to_json(body)};
    return parse_json(app.reply(request).body);
  }

  std::filesystem::path folder = testing::TempDir() + "holmgang-app-" + std::to_string(unguessable_seed());
  Registry registry = with_a_lobby();
  App app{registry, {.folder = folder, .announce = [](const std::string& /*news*/) {}}};
};

TEST_F(GameApps, StartMatchesThatOutliveTheirListenersFailures) {
  const std::unique_ptr<Channel> person =
      app.open({.path = {"api", "matches", post("agent", "random").text()}, .query = {{"seat", "0"}}}, [] {});
  std::string seen;
  const auto await = [&](const char* text) {
    for (int look = 0; look < 6000 && seen.find(text) == std::string::npos; ++look) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
      seen += person->next();
    }
    EXPECT_NE(seen.find(text), std::string::npos) << text;
  };
  await(R"("round":7)");
  await(R"("paused":true)");
  person->receive(R"({"type":"save"})");
  await(R"({"type":"unsaved","message":"This match cannot be saved"})");
  person->receive(R"({"type":"pause","paused":false})");
  await("the disk is full");
  await(R"({"type":"tick","tick":3,)");
  person->receive(R"({"type":"end"})");
  await(R"("all_counted":true)");
  EXPECT_EQ(app.library().list(replay_extension).list().size(), 1U);
}

TEST_F(GameApps, StartNoProgram) {
  EXPECT_THAT([&] { post("program", "cmd:true"); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("would start the program 'cmd:true'")));
}

}  // namespace
}  // namespace holmgang::server
