#pragma once

#include <memory>
#include <optional>
#include <type_traits>

#include "holmgang/core/fields.hpp"

// The bridge from an agent's own struct to Match, which does not know it.
namespace holmgang::detail {

/// An agent of any game.
class AnyAgent {
 public:
  virtual ~AnyAgent() = default;

  virtual std::unique_ptr<AnyAgent> clone() const = 0;
  /// One of the same kind as it is made, with default parameters and nothing in its memory.
  virtual std::unique_ptr<AnyAgent> create() const = 0;
  virtual Ref parameters() = 0;
  /// None if the agent has data outside `parameters` and `memory`, and so cannot be saved.
  virtual std::optional<Ref> memory() = 0;
};

template <class Player>
class AgentFor : public AnyAgent {
 public:
  virtual void act(Player& me) = 0;
  virtual void finish(Player& me) = 0;
};

template <class Class, class Player>
Player player_of(void (Class::*)(Player&));
template <class Class, class Player>
Player player_of(void (Class::*)(Player&) const);
template <class Player>
Player player_of(void (*)(Player&));

/// Judged by size, so a member that fits into padding goes unnoticed.
template <class Bot>
constexpr bool declares_all_data() {
  constexpr bool has_parameters = requires(Bot bot) { bot.parameters; };
  constexpr bool has_memory = requires(Bot bot) { bot.memory; };
  if constexpr (has_parameters && has_memory) {
    return sizeof(Bot) == sizeof(std::pair<decltype(Bot::parameters), decltype(Bot::memory)>);
  } else if constexpr (has_parameters) {
    return sizeof(Bot) == sizeof(Bot::parameters);
  } else if constexpr (has_memory) {
    return sizeof(Bot) == sizeof(Bot::memory);
  } else {
    return std::is_empty_v<Bot>;
  }
}

template <class Bot>
using PlayerOf = decltype(player_of(&Bot::act));

template <class Bot>
class AgentOf final : public AgentFor<PlayerOf<Bot>> {
 public:
  void act(PlayerOf<Bot>& me) override { bot_.act(me); }
  void finish(PlayerOf<Bot>& me) override {
    if constexpr (requires { bot_.finish(me); }) bot_.finish(me);
  }
  std::unique_ptr<AnyAgent> clone() const override { return std::make_unique<AgentOf>(*this); }
  std::unique_ptr<AnyAgent> create() const override { return std::make_unique<AgentOf>(); }

  Ref parameters() override {
    if constexpr (requires { bot_.parameters; }) return ref_to(bot_.parameters);
    return ref_to(nothing_);
  }

  std::optional<Ref> memory() override {
    if (!declares_all_data<Bot>()) return std::nullopt;
    if constexpr (requires { bot_.memory; }) return ref_to(bot_.memory);
    return ref_to(nothing_);
  }

 private:
  Bot bot_{};
  Nothing nothing_;
};

}  // namespace holmgang::detail
