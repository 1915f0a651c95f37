#include "league/site/permits.hpp"

#include "holmgang/app/messages.hpp"

namespace holmgang::league {

std::shared_ptr<void> Permits::take(EntrantId entrant, std::size_t bytes) {
  {
    const std::scoped_lock lock(mutex_);
    if (taken_[entrant] == most_for_each_)
      throw HttpError(429, "your earlier requests are still under way; try again when they have ended");
    if (bytes > free_bytes_) throw HttpError(503, "many large uploads are under way; try again in a minute");
    ++taken_[entrant];
    free_bytes_ -= bytes;
  }
  return {nullptr, [this, entrant, bytes](void* /*nothing*/) {
            const std::scoped_lock lock(mutex_);
            --taken_[entrant];
            free_bytes_ += bytes;
          }};
}

}  // namespace holmgang::league
