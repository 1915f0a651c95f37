#include "league/play/troubles.hpp"

#include <algorithm>

#include "holmgang/core/error.hpp"
#include "holmgang/core/text.hpp"

namespace holmgang::league {
namespace {

std::string trouble_text(const std::exception_ptr& trouble) {
  try {
    std::rethrow_exception(trouble);
  } catch (const InputError& error) {
    const std::string_view details = trimmed(error.details());
    return error.what() + (details.empty() ? "" : "\n" + std::string(details));
  } catch (const std::exception& error) {
    return cause_of(error);
  }
}

}  // namespace

Instant Troubles::note(SubmissionId submission, const std::exception_ptr& error, Instant now) {
  constexpr std::chrono::seconds first_wait{1}, longest_wait{60};
  Trouble& trouble = troubles_[submission];
  if (now < trouble.until) return trouble.until;  // Jobs that ran together fail together.
  const std::string message = trouble_text(error);
  if (tell_ && message != trouble.message) tell_(message);
  const std::chrono::seconds wait = std::clamp(2 * trouble.wait, first_wait, longest_wait);
  trouble = {error, message, wait, tell_ ? now + wait : Instant::max()};
  return trouble.until;
}

void Troubles::note_success(SubmissionId submission) {
  if (tell_)
    std::erase_if(troubles_, [&](const auto& one) { return one.first == 0 || one.first == submission; });
}

void Troubles::keep_only(const std::function<bool(SubmissionId)>& matters) {
  std::erase_if(troubles_, [&](const auto& one) { return one.first != 0 && !matters(one.first); });
}

bool Troubles::stops_all(Instant now) const {
  const auto found = troubles_.find(0);
  return found != troubles_.end() && now < found->second.until;
}

void Troubles::throw_untold() const {
  if (!tell_ && !troubles_.empty()) std::rethrow_exception(troubles_.begin()->second.error);
}

}  // namespace holmgang::league
