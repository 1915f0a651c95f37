#include "holmgang/engine/match.hpp"
#include "holmgang/engine/registry.hpp"

namespace holmgang {

void Match::resample_hidden(Seat seat, Seed seed) {
  Random random(seed);
  simulation_->resample_hidden(checked(seat), random);
  last_drawings_.clear();
  for (Seat other = 0; other < layout().seats(); ++other) {
    if (other == seat) continue;
    const Random stream(random.bits());
    if (slots_[other].crashed) {
      if (active(other)) simulation_->stand_still(other);
      continue;
    }
    slots_[other] = {.random = stream, .dormant = !simulation_->active(other), .journal = journal(other)};
    if (!agents_[other]) continue;
    agents_[other] = agents_[other]->create();
    detail::restore(config_->seats[other].parameters, agents_[other]->parameters());
  }
}

}  // namespace holmgang
