#pragma once

#include <string>
#include <vector>

#include "holmgang/core/settings.hpp"

namespace holmgang {

/// A number by which a shop's items are compared. More is better.
struct ShopFigure {
  std::string label;
  double value = 0;
  std::string unit;
};

struct ShopItem {
  std::string name;  ///< Profiles keep this, so it must not change.
  int price = 0;     ///< In gold. Everyone owns what is free, and the first item must be.
  Settings options;  ///< What it sets of the person's seat options.
  std::vector<ShopFigure> figures;
};

/// What the browser needs to give a game players, saves and a shop. A person takes seat 0 against a second
/// team, and that seat's score is their gold.
struct CareerPlan {
  Settings rules;  ///< Of a person's battle, which need have no limit.
  std::vector<ShopItem> shop;
  std::vector<std::string> difficulties;  ///< The game's agents. The first is the default.
};

}  // namespace holmgang
