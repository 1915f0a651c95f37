#pragma once

#include "holmgang/paintbol/senses.hpp"

namespace holmgang::paintbol {

/// -1 if it names none.
inline int site_named_by(const Item& item) {
  if (const auto* state = std::get_if<SiteState>(&item)) return state->site;
  const auto* order = std::get_if<Order>(&item);
  return order != nullptr ? order->site : -1;
}

}  // namespace holmgang::paintbol
