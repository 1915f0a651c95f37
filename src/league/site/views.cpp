#include "league/site/views.hpp"

#include <algorithm>

namespace holmgang::league {
namespace {

Value time_view(Time time) { return time.time_since_epoch().count(); }

Value rating_view(const ai::Estimate& elo) {
  return Value::Object{{"elo", elo.value}, {"low", elo.low}, {"high", elo.high}};
}

template <class Item, class View>
Value view_or_null(const std::optional<Item>& item, const View& view) {
  return item ? view(*item) : Value();
}

template <class Item, class View>
Value view_of_each(const std::vector<Item>& items, const View& view) {
  Value::List views(items.size());
  std::ranges::transform(items, views.begin(), view);
  return views;
}

Value standing_view(const Standing& standing) {
  Value view = rating_view(standing.elo);
  view.set("name", standing.public_name);
  view.set("rank", standing.rank);
  view.set("matches", standing.matches);
  view.set("points", standing.points);
  return view;
}

Value member_view(const Member& member) {
  return Value::Object{{"id", member.id}, {"name", member.student.name}};
}

Value staff_view(const StaffResult& result) {
  return Value::Object{{"bot", result.bot},       {"matches", result.matches},
                       {"wanted", result.wanted}, {"points", result.points},
                       {"marks", result.marks},   {"most_marks", result.most_marks}};
}

Value entry_view(const Entry& entry) {
  return Value::Object{{"id", entry.id},
                       {"name", entry.name},
                       {"public_name", entry.public_name},
                       {"members", view_of_each(entry.members, member_view)},
                       {"deadline", view_or_null(entry.deadline, time_view)},
                       {"status", name_of(entry.status)},
                       {"latest", view_or_null(entry.latest, upload_view)},
                       {"playing", view_or_null(entry.playing, upload_view)},
                       {"rating", view_or_null(entry.elo, rating_view)},
                       {"rank", entry.rank},
                       {"mark", entry.mark ? Value(*entry.mark) : Value()},
                       {"final", entry.is_final}};
}

}  // namespace

Value board_view(const League& league) {
  const auto settings = league.settings();
  const auto overview = league.overview();
  return Value::Object{{"title", settings->title},
                       {"game", league.game().name},
                       {"deadline", view_or_null(settings->deadline, time_view)},
                       {"aliases", settings->aliases},
                       {"matches_played", overview->matches_played},
                       {"matches_missing", overview->matches_missing},
                       {"standings", view_of_each(overview->standings, standing_view)}};
}

Value roll_view(const League& league, const Referee& referee) {
  const auto overview = league.overview();
  const std::vector<SubmissionId> on_trial = referee.on_trial();
  const auto waiting_view = [&](const Submission& submission) {
    Value view = upload_view(submission);
    view.set("entrant", submission.entrant);
    view.set("on_trial", std::ranges::find(on_trial, submission.id) != on_trial.end());
    return view;
  };
  return Value::Object{{"entries", view_of_each(overview->roll, entry_view)},
                       {"most_marks", league.settings()->most_marks()},
                       {"queue", view_of_each(overview->queue, waiting_view)},
                       {"troubles", Value::List{league.settings_error(), referee.trouble()}}};
}

Value upload_view(const Submission& submission) {
  return Value::Object{
      {"id", submission.id},
      {"number", submission.number},
      {"time", time_view(submission.time)},
      {"name", submission.name},
      {"sender", submission.sender},
      {"late", submission.is_late},
      {"playing", submission.is_playing},
      {"trial", name_of(submission.trial)},
      {"error", submission.error},
      {"trial_match", submission.trial_match == 0 ? Value() : Value(submission.trial_match)}};
}

Value entrant_view(const League& league, const Referee& referee, const Entry& entry) {
  Value view = entry_view(entry);
  view.set("staff", view_of_each(entry.staff, staff_view));
  view.set("bonus", entry.bonus);
  view.set("most_marks", league.settings()->most_marks());
  view.set("past_deadline", entry.deadline && std::chrono::system_clock::now() > *entry.deadline);
  view.set("history", view_of_each(league.history(entry.id), upload_view));
  view.set("held_up", !referee.trouble().empty());
  return view;
}

Value match_view(const MatchSummary& match, EntrantId entrant, Reader reader) {
  const bool is_first = match.sides[0].entrant == entrant;
  const Side& own = match.sides.at(is_first ? 0 : 1);
  const Side& other = match.sides.at(is_first ? 1 : 0);
  return Value::Object{{"id", match.id},
                       {"kind", name_of(match.kind)},
                       {"time", time_view(match.time)},
                       {"upload", own.number},
                       {"opponent", name_for(reader, other)},
                       {"points", own.points},
                       {"score", own.score},
                       {"opponent_score", other.score},
                       {"faults", to_value(ref_to(own.faults))}};
}

const std::string& name_for(Reader reader, const Side& side) {
  return reader == Reader::teacher ? side.name : side.public_name;
}

}  // namespace holmgang::league
