#include "rules/movement.hpp"

// The game around a person's battles: the shop, and the tank for Training.
namespace holmgang::tanks {
namespace {

class TrainingTank final : public Vehicle {
 public:
  explicit TrainingTank(Model model) : handling_{sheet_of(model).speed, Rules{}.turn_rate} {}

  int ticks_per_second() const override { return tanks::ticks_per_second; }

  Ride driven(Ride ride, Steering steering, const Terrain& ground) const override {
    const Driven next = drive({ride.facing, ride.speed}, {steering.throttle, steering.turn}, handling_,
                              heights_around(ground, ride.position));
    return {ride.position + next.step, next.motion.facing, next.motion.speed};
  }

 private:
  Handling handling_;
};

}  // namespace

CareerPlan Tanks::career() {
  CareerPlan plan{
      .rules = {{"mode", "assault"}, {"endless", "true"}},
      .difficulties = {"beginner", "mixed", "easy", "normal", "hard", "intermediate", "advanced", "learner"}};
  for (const ModelSheet& sheet : models) {
    plan.shop.push_back(
        {.name = name_of(sheet.model),
         .price = sheet.price,
         .options = {{"tank", name_of(sheet.model)}},
         .figures = {{"Health", static_cast<double>(sheet.health)}, {"Speed", sheet.speed, "m/s"}}});
  }
  return plan;
}

std::unique_ptr<Vehicle> Tanks::vehicle(const Settings& seat_options) {
  SeatOptions options;
  configure({ref_to(options)}, seat_options, "seat option");
  return std::make_unique<TrainingTank>(options.tank);
}

}  // namespace holmgang::tanks
