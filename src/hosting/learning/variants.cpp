#include "hosting/learning/variants.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "holmgang/core/text.hpp"
#include "hosting/run.hpp"

namespace holmgang {
namespace {

constexpr std::size_t most_recent_variants = 16;

[[noreturn]] void refuse_option(const std::string& name, std::vector<std::string> known, const Value& hints) {
  for (const auto& [other, advice] : hints.object()) {
    if (other == name) {
      throw InputError(fmt::format("{} is not a rule or an encoder option; {}", in_quotes(name),
                                   advice.is_null() ? "give it as a keyword of its own" : advice.text()));
    }
    if (advice.is_null()) known.push_back(other);
  }
  throw InputError(unknown_name("option", name, known));
}

/// Leaves the rules, and returns the encoder's options.
Settings take_encoder_options(const GameEntry& game, Settings& settings, const Value& hints) {
  if (game.encoder_options == nullptr) return {};
  std::vector<std::string> names;
  names.reserve(game.encoder_options->fields.size() + game.rules->fields.size());
  for (const Field& field : game.encoder_options->fields) names.push_back(field.name);
  const std::ptrdiff_t of_encoder = std::ssize(names);
  for (const Field& field : game.rules->fields) names.push_back(field.name);

  Settings options;
  for (Setting& setting : std::exchange(settings, {})) {
    const auto found = std::ranges::find(names, setting.key);
    if (found == names.end()) refuse_option(setting.key, names, hints);
    (found - names.begin() < of_encoder ? options : settings).push_back(std::move(setting));
  }
  return options;
}

void replace_setting(Settings& settings, Setting setting) {
  const auto found = std::ranges::find(settings, setting.key, &Setting::key);
  if (found == settings.end()) {
    settings.push_back(std::move(setting));
  } else {
    *found = std::move(setting);
  }
}

bool have_equal_fields(const auto& one, const auto& other) {
  return to_value(ref_to(one)) == to_value(ref_to(other));
}

/// What of the base's rows would have to change for the variant. Empty if nothing.
std::string misfit_of_variant(const Variant& base, const Variant& variant) {
  const Encoding &ours = base.encoder->encoding(), &theirs = variant.encoder->encoding();
  if (variant.seats > base.seats) {
    return fmt::format("need {} seats, but the environment has {}; make it with the largest teams",
                       variant.seats, base.seats);
  }
  const std::string cure = "; make another environment for that";
  if (!have_equal_fields(ours.observation, theirs.observation)) return "change the observation space" + cure;
  if (!have_equal_fields(ours.actions, theirs.actions)) return "change the action space" + cure;
  for (const auto& [key, value] : ours.options.object()) {
    if (!key.starts_with("reward_") && key != "team_spirit" && theirs.options[key] != value)
      return fmt::format("change the encoder's {}, which policies rely on{}", key, cure);
  }
  const auto holds = [](const FeatureGroup& room, const FeatureGroup& group) {
    return room.name == group.name && room.count >= group.count &&
           have_equal_fields(room.features, group.features);
  };
  return std::ranges::equal(ours.state, theirs.state, holds) ? "" : "outgrow the state space" + cure;
}

}  // namespace

void BatchSpec::fields(Fields& f) {
  f("match", match);
  f("num_matches", matches).range(1, 100'000);
  f("threads", threads).range(1, 1024);
  f("map_pool", map_pool);
  f("num_maps", num_maps).range(1, 100'000);
  f("hints", hints);
}

Variants::Variants(const Registry& registry, BatchSpec spec, const std::vector<SharedMap>& maps)
    : registry_(&registry), spec_(std::move(spec)) {
  if (const auto fault = find_invalid(ref_to(spec_))) throw InputError(*fault);
  base_ = variant_of(spec_.match.plan);
  MatchSpec match = spec_.match;
  match.plan = base_.plan;
  const std::string& map = match.map.empty() ? registry.game(match.plan.game).default_map : match.map;
  if (maps.empty() && !names_a_file(registry, map)) generator_ = map;
  base_.maps = maps.empty() ? std::make_shared<MapPool>(registry, match, spec_.map_pool, spec_.num_maps)
                            : std::make_shared<MapPool>(maps);
}

Variant Variants::variant_of(MatchPlan plan) const {
  const GameEntry& game = registry_->game(plan.game);
  const Settings options = take_encoder_options(game, plan.rules, spec_.hints);
  const MatchConfig config = resolve(*registry_, plan);
  return {.plan = std::move(plan), .seats = config.layout.seats(), .encoder = game.encoder(config, options)};
}

Variant Variants::changed(const Settings& changes) const {
  constexpr std::string_view prefix = "map.";
  MatchSpec match = spec_.match;
  std::string written;
  for (const Setting& change : changes) {
    if (!change.key.starts_with(prefix)) {
      replace_setting(match.plan.rules, change);
      written += fmt::format("{}{}={}", written.empty() ? "" : ", ", change.key, change.value);
    } else if (generator_.empty()) {
      throw InputError(
          fmt::format("{} is for a generator, but the map is made already", in_quotes(change.key)));
    } else {
      replace_setting(match.map_settings, {change.key.substr(prefix.size()), change.value, change.origin});
    }
  }
  Variant variant = variant_of(match.plan);
  if (const std::string misfit = misfit_of_variant(base_, variant); !misfit.empty())
    throw InputError(fmt::format("{} would {}", written, misfit));
  match.plan = variant.plan;
  variant.maps = generator_.empty()
                     ? base_.maps
                     : std::make_shared<MapPool>(*registry_, match, spec_.map_pool, spec_.num_maps);
  return variant;
}

Variant Variants::with(const Settings& changes) {
  if (changes.empty()) return base_;
  Value key = to_value(ref_to(changes));
  const auto found = std::ranges::find_if(recent_, [&](const auto& entry) { return entry.first == key; });
  if (found != recent_.end()) {
    std::rotate(found, found + 1, recent_.end());
  } else {
    recent_.emplace_back(std::move(key), changed(changes));
    if (recent_.size() > most_recent_variants) recent_.pop_front();
  }
  return recent_.back().second;
}

void Variants::keep(const SharedMap& map) {
  std::erase(recent_maps_, map);
  recent_maps_.push_back(map);
  if (std::ssize(recent_maps_) > spec_.num_maps) recent_maps_.pop_front();
}

std::vector<std::string> Variants::map_parameters() const {
  if (generator_.empty()) return {};
  const Instance parameters(registry_->generator(generator_).parameters());
  const Value all = to_value(parameters.ref());
  std::vector<std::string> names;
  names.reserve(all.object().size());
  for (const auto& [name, value] : all.object()) names.push_back(name);
  return names;
}

}  // namespace holmgang
