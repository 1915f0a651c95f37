#pragma once

#include <memory>
#include <optional>
#include <stdexcept>

#include "holmgang/core/error.hpp"
#include "holmgang/detail/agent.hpp"
#include "holmgang/engine/config.hpp"
#include "holmgang/engine/hooks.hpp"

// The bridge from a game's own types to Match, which knows none of them. Only Registry and Match use it.
namespace holmgang::detail {

class Simulation {
 public:
  virtual ~Simulation() = default;

  virtual std::unique_ptr<Simulation> clone() const = 0;
  virtual bool active(Seat seat) const = 0;
  virtual const std::optional<Ending>& ending() const = 0;
  /// Ends the match, whatever the game's state says.
  virtual void overrule(Ending ending) = 0;
  virtual double score(Seat seat) const = 0;
  virtual Value stats(Seat seat) const = 0;

  virtual ConstRef briefing(Seat seat) const = 0;
  virtual ConstRef observe(Seat seat, Sensors sensors) = 0;
  virtual Value ask(Seat seat, ConstRef query) = 0;
  virtual Verdict submit(Seat seat, ConstRef action) = 0;
  /// Once the match is over, this lets the agent finish.
  virtual void let_act(AnyAgent& agent, Seat seat, AgentSlot& slot) = 0;
  /// Takes back all but the seat's first `kept` orders for the coming tick.
  virtual void withdraw(Seat seat, std::size_t kept) = 0;
  virtual void stand_still(Seat seat) = 0;
  virtual void step() = 0;

  virtual void encode(const Encoder& encoder, Seat seat, std::span<float> observation,
                      std::span<std::uint8_t> mask) = 0;
  virtual void choose(const Encoder& encoder, Seat seat, std::span<const int> choices) = 0;
  virtual void merits(const Encoder& encoder, std::span<double> merits) const = 0;
  virtual void survey(const Encoder& encoder, std::span<float> row) const = 0;

  virtual Value scenery() const = 0;
  virtual ConstRef frame(std::optional<Seat> seat) = 0;
  virtual ConstRef last_orders() const = 0;
  virtual ConstRef last_events() const = 0;
  virtual Value last_events_sensed(Seat seat) const = 0;
  virtual bool hides_objects() const = 0;
  virtual std::vector<int> objects_in_sight(Seat seat) const = 0;
  virtual void add_spots(std::vector<Spot>& spots) const = 0;

  /// These two may be written to, until the first observation.
  virtual Ref state() = 0;
  virtual Ref pending_orders() = 0;
  virtual bool can_resume() const = 0;
  virtual void resample_hidden(Seat seat, Random& random) = 0;
};

/// Reads stored values into a typed struct and checks their ranges.
void restore(const Value& value, Ref target);

template <Game G>
class SimulationOf final : public Simulation {
 public:
  using Action = typename G::Action;
  static constexpr GameHooks<G> hooks = hooks_of<G>();

  static std::unique_ptr<Simulation> start(const MatchConfig& config, SharedMap map) {
    auto fixed = std::make_shared<Fixed>();
    Setup<G>& setup = fixed->setup;
    restore(config.rules, ref_to(setup.rules));
    setup.layout = G::layout(setup.rules, static_cast<int>(config.layout.teams.size()));
    if (hash_of(ref_to(setup.layout)) != hash_of(ref_to(config.layout))) {
      throw InputError("the seats do not match the rules");
    }
    for (const SeatConfig& seat : config.seats) restore(seat.options, ref_to(setup.seats.emplace_back()));
    setup.map = std::move(map);
    setup.world = G::prepare(setup);
    for (Seat seat = 0; seat < setup.layout.seats(); ++seat)
      fixed->briefings.push_back(G::brief(setup, seat));
    return std::make_unique<SimulationOf>(fixed, G::start(setup, derive_seed(config.seed, "game")),
                                          Orders<Action>(config.seats.size()));
  }

  /// What copies of a match share.
  struct Fixed {
    Setup<G> setup;
    std::vector<typename G::Briefing> briefings;
  };

  SimulationOf(std::shared_ptr<const Fixed> fixed, typename G::State state, Orders<Action> pending)
      : fixed_(std::move(fixed)),
        state_(std::move(state)),
        pending_(std::move(pending)),
        applied_(pending_.size()),
        views_(pending_.size()) {}

  std::unique_ptr<Simulation> clone() const override {
    auto copy = std::make_unique<SimulationOf>(fixed_, state_, pending_);
    copy->ruling_ = ruling_;
    return copy;
  }
  bool active(Seat seat) const override { return G::active(state_, seat); }
  const std::optional<Ending>& ending() const override { return ruling_ ? ruling_ : G::ending(state_); }
  void overrule(Ending ending) override { ruling_ = std::move(ending); }
  double score(Seat seat) const override { return G::score(state_, setup(), seat); }
  Value stats(Seat seat) const override { return to_value(ref_to(G::stats(state_, setup(), seat))); }

  ConstRef briefing(Seat seat) const override { return ref_to(fixed_->briefings[seat]); }
  ConstRef observe(Seat seat, Sensors sensors) override { return ref_to(Link(*this, seat).observe(sensors)); }
  Value ask(Seat seat, ConstRef query) override {
    return to_value(ref_to(Link(*this, seat).ask(*static_cast<const typename G::Query*>(query.data))));
  }
  Verdict submit(Seat seat, ConstRef action) override {
    return Link(*this, seat).submit(*static_cast<const Action*>(action.data));
  }

  void let_act(AnyAgent& agent, Seat seat, AgentSlot& slot) override {
    Link link(*this, seat);
    typename G::Player me(link, slot);
    auto& typed = static_cast<AgentFor<typename G::Player>&>(agent);
    ending() ? typed.finish(me) : typed.act(me);
  }

  void withdraw(Seat seat, std::size_t kept) override { pending_[seat].resize(kept); }
  void stand_still(Seat seat) override {
    if (!hooks.standstill) return;
    for (const Action& action : hooks.standstill()) Link(*this, seat).submit(action);
  }

  void step() override {
    events_.clear();
    G::step(state_, setup(), pending_, events_);
    std::swap(pending_, applied_);
    for (std::vector<Action>& orders : pending_) orders.clear();
    forget_views();
  }

  void encode(const Encoder& encoder, Seat seat, std::span<float> observation,
              std::span<std::uint8_t> mask) override {
    from_seat(seat, [&](const Perspective<G>& view) { own(encoder).observe(view, observation, mask); });
  }
  void choose(const Encoder& encoder, Seat seat, std::span<const int> choices) override {
    from_seat(seat, [&](const Perspective<G>& view) { own(encoder).act(view, choices); });
  }
  void merits(const Encoder& encoder, std::span<double> merits) const override {
    own(encoder).merits(state_, setup(), merits);
  }
  void survey(const Encoder& encoder, std::span<float> row) const override {
    own(encoder).survey(state_, setup(), row);
  }

  Value scenery() const override {
    return hooks.scenery ? to_value(ref_to(hooks.scenery(setup()))) : Value::Object{};
  }
  ConstRef frame(std::optional<Seat> seat) override {
    return ref_to(frame_ = G::frame(state_, setup(), seat));
  }
  ConstRef last_orders() const override { return ref_to(applied_); }
  ConstRef last_events() const override { return ref_to(events_); }

  Value last_events_sensed(Seat seat) const override {
    Value::List sensed;
    for (const typename G::Event& event : events_) {
      if (hooks.senses && hooks.senses(state_, setup(), seat, event))
        sensed.push_back(to_value(ref_to(event)));
    }
    return sensed;
  }
  bool hides_objects() const override { return hooks.hides_objects && hooks.hides_objects(setup()); }
  std::vector<int> objects_in_sight(Seat seat) const override {
    std::vector<int> indices;
    if (hooks.objects_in_sight) hooks.objects_in_sight(state_, setup(), seat, indices);
    return indices;
  }
  void add_spots(std::vector<Spot>& spots) const override {
    if (hooks.spots) hooks.spots(state_, setup(), events_, spots);
  }

  Ref state() override { return ref_to(state_); }
  Ref pending_orders() override { return ref_to(pending_); }
  bool can_resume() const override { return !hooks.can_resume || hooks.can_resume(state_, setup()); }
  void resample_hidden(Seat seat, Random& random) override {
    G::resample_hidden(state_, setup(), seat, random);
    for (Seat other = 0; other < std::ssize(pending_); ++other) {
      if (other != seat) pending_[other].clear();
      applied_[other].clear();
    }
    events_.clear();
    forget_views();
  }

 private:
  /// Two observations, so that what one reader asks for never changes what another gets.
  struct View {
    typename G::Observation cheap{}, all{};
    std::optional<Sensors> filled;
  };

  class Link final : public SeatLink<typename G::Player::Api> {
   public:
    Link(SimulationOf& simulation, Seat seat) : simulation_(simulation), seat_(seat) {}

    const typename G::Rules& rules() const override { return simulation_.setup().rules; }
    const typename G::Briefing& briefing() const override { return simulation_.fixed_->briefings[seat_]; }
    bool over() const override { return simulation_.ending().has_value(); }
    std::vector<Action>& orders() override { return simulation_.pending_[seat_]; }
    typename G::Answer ask(const typename G::Query& query) override {
      return G::answer(simulation_.state_, simulation_.setup(), seat_, query);
    }

    const typename G::Observation& observe(Sensors sensors) override {
      View& view = simulation_.views_[seat_];
      if (!view.filled) {
        G::observe(simulation_.state_, simulation_.setup(), seat_, view.cheap);
        view.filled = Sensors::cheap;
      }
      if (!hooks.observe_costly || sensors == Sensors::cheap) return view.cheap;
      if (view.filled != Sensors::all) {
        view.all = view.cheap;
        hooks.observe_costly(simulation_.state_, simulation_.setup(), seat_, view.all);
        view.filled = Sensors::all;
      }
      return view.all;
    }

   private:
    SimulationOf& simulation_;
    Seat seat_;
  };

  static const EncoderFor<G>& own(const Encoder& encoder) {
    const auto* typed = dynamic_cast<const EncoderFor<G>*>(&encoder);
    if (typed == nullptr) throw std::invalid_argument("the encoder is another game's");
    return *typed;
  }
  template <class Use>
  void from_seat(Seat seat, Use use) {
    Link link(*this, seat);
    AgentSlot unrecorded;  // An encoder's refused orders are not the agent's faults.
    typename G::Player me(link, unrecorded);
    use(Perspective<G>{me, state_, setup(), seat});
  }

  const Setup<G>& setup() const { return fixed_->setup; }
  void forget_views() {
    for (View& view : views_) view.filled.reset();
  }

  std::shared_ptr<const Fixed> fixed_;
  typename G::State state_;
  std::optional<Ending> ruling_;
  Orders<Action> pending_;
  Orders<Action> applied_;
  std::vector<typename G::Event> events_;
  std::vector<View> views_;
  typename G::Frame frame_{};
};

}  // namespace holmgang::detail
