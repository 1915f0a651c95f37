#include "league/feedback/feedback_data.hpp"

#include <algorithm>

#include "holmgang/core/text.hpp"
#include "lab/card/card_page.hpp"
#include "lab/card/findings.hpp"
#include "league/kits/kit.hpp"
#include "league/play/ready_agent.hpp"
#include "league/store/store.hpp"
#include "server/page.hpp"

namespace holmgang::league {
namespace {

/// The blamed line with its neighbours, or null.
Value excerpt_of(const Files& agent, const std::string& error) {
  constexpr int reach = 2;
  constexpr std::size_t widest = 200;
  const std::optional<SourceLine> place = locate_error(error, agent);
  if (!place) return {};
  const std::vector<std::string_view> lines = split(agent.at(place->file), '\n');
  const int first = std::max(1, place->line - reach);
  Value::List shown;
  for (int line = first; line - reach <= place->line && line <= std::ssize(lines); ++line)
    shown.emplace_back(printable_line(lines[line - 1].substr(0, widest)));
  return Value::Object{{"file", place->file}, {"line", place->line}, {"first", first}, {"lines", shown}};
}

class FeedbackWriter {
 public:
  FeedbackWriter(const League& league, const Entry& entry)
      : league_(league), settings_(league.settings()), entry_(entry) {}

  FeedbackData write(const Overview& overview, bool with_replay) const {
    const lab::Card card = staff_card();
    const std::optional<MatchSummary> loss = loss_to_watch(card);
    const std::string page = loss && with_replay ? page_of(*loss) : "";
    Value::List members;
    for (const Member& member : entry_.members) members.emplace_back(member.student.name);
    return {
        Value::Object{
            {"league", settings_->title},
            {"game", league_.game().name},
            {"entrant", entry_.name},
            {"public_name", entry_.public_name},
            {"members", members},
            {"status", name_of(entry_.status)},
            {"waiting", entry_.is_waiting},
            {"deadline", entry_.deadline ? Value(settings_->local_time(*entry_.deadline)) : Value()},
            {"rank", entry_.rank},
            {"ranked", std::ranges::count_if(overview.roll, [](const Entry& one) { return one.rank > 0; })},
            {"mark", mark_json()},
            {"card", card.rows.empty() ? Value() : lab::card_json(card, {}, false)},
            {"findings", findings_json(card)},
            {"uploads", uploads_json()},
            {"loss", loss ? loss_json(*loss) : Value()},
            {"replay_page", page.empty() ? Value() : Value(page)}},
        page};
  }

 private:
  std::size_t side_in(const MatchSummary& match) const { return match.sides[0].entrant == entry_.id ? 0 : 1; }

  lab::CardMatch card_match(const MatchSummary& match) const {
    const Side &own = match.sides.at(side_in(match)), &rival = match.sides.at(1 - side_in(match));
    return {match.id, own.points, own.score, rival.score, own.faults, own.error};
  }

  /// Of the matches that make the mark, with a row for each staff bot that the upload has met.
  lab::Card staff_card() const {
    lab::Card card;
    for (const StaffResult& result : entry_.staff) {
      lab::CardRow row{.name = result.bot};
      for (const MatchId id : result.played) {
        if (const auto match = league_.match(id, Reader::teacher)) row.matches.push_back(card_match(*match));
      }
      if (!row.matches.empty()) card.rows.push_back(std::move(row));
    }
    lab::compare_rows(card);
    return card;
  }

  /// One of those that make the mark. If there is none, or the final's maps are still secret, any ranked one.
  std::optional<MatchSummary> loss_to_watch(const lab::Card& card) const {
    const auto typical = [&](const lab::Card& among) {
      const std::optional<lab::TypicalLoss> loss = lab::typical_loss(among);
      return loss ? league_.match(loss->match.id, Reader::student) : std::nullopt;
    };
    if (std::optional<MatchSummary> loss = typical(card); loss || !entry_.playing) return loss;
    constexpr int newest = 200;
    lab::CardRow ranked{.name = "ranked"};
    for (const MatchSummary& match : league_.matches(entry_.id, Reader::student, newest)) {
      if (match.kind == MatchKind::ranked && match.sides.at(side_in(match)).submission == entry_.playing->id)
        ranked.matches.push_back(card_match(match));
    }
    return typical({.rows = {ranked}});
  }

  server::Disclosure disclosure_of(const MatchSummary& match, const Replay& replay) const {
    server::Disclosure disclosure =
        server::Disclosure::to_team(static_cast<int>(side_in(match)), replay.config().layout);
    disclosure.team_names = {match.sides[0].public_name, match.sides[1].public_name};
    return disclosure;
  }

  std::string page_of(const MatchSummary& match) const {
    return lab::inner_replay_page([&](const lab::TextSink& sink) {
      const Replay replay = Replay::decode(league_.replay(match.id));
      server::write_page(league_.registry(), replay, disclosure_of(match, replay), sink);
    });
  }

  Value loss_json(const MatchSummary& match) const {
    const lab::CardMatch own = card_match(match);
    return Value::Object{{"opponent", match.sides.at(1 - side_in(match)).public_name},
                         {"score", own.score},
                         {"opponent_score", own.rival_score},
                         {"crashed", own.faults.crashed}};
  }

  Value mark_json() const {
    std::vector<StaffResult> results = entry_.staff;
    for (std::size_t i = results.size(); i < settings_->staff.size(); ++i)
      results.push_back({.bot = settings_->staff[i].name, .most_marks = settings_->staff[i].marks});
    Value::List staff;
    staff.reserve(results.size());
    for (const StaffResult& result : results) {
      staff.emplace_back(Value::Object{{"bot", result.bot},
                                       {"matches", result.matches},
                                       {"points", result.points},
                                       {"marks", result.marks},
                                       {"most", result.most_marks}});
    }
    return Value::Object{{"total", entry_.mark ? Value(*entry_.mark) : Value()},
                         {"most", settings_->most_marks()},
                         {"final", entry_.is_final},
                         {"full_marks_at", settings_->full_marks_at},
                         {"staff", staff},
                         {"bonus", entry_.bonus},
                         {"most_bonus", settings_->rank_bonus}};
  }

  Value error_json(SubmissionId upload, const std::string& message, const std::string& log) const {
    Value excerpt;
    try {
      excerpt = excerpt_of(as_agent(league_.game(), league_.files(upload)), message + "\n" + log);
    } catch (const InputError&) {
      excerpt = {};  // The files are no agent, as the message says.
    }
    return Value::Object{{"message", message}, {"log", log}, {"excerpt", excerpt}};
  }

  /// A crash's traceback is kept only in the match's journal.
  Value fault_json(SubmissionId upload, const lab::CardMatch& example) const {
    if (example.error.empty()) return {};
    std::string traceback;
    if (const auto match =
            example.faults.crashed ? league_.match(example.id, Reader::teacher) : std::nullopt) {
      const Replay replay = Replay::decode(league_.replay(example.id));
      for (const JournalEntry& entry : disclosure_of(*match, replay).of(replay.journal())) {
        if (traceback.empty()) traceback = entry.traceback;
      }
    }
    return error_json(upload, without_server_paths(example.error, agent_folder),
                      without_server_paths(traceback, agent_folder));
  }

  Value findings_json(lab::Card card) const {
    Value::List findings;
    if (card.rows.empty() || !entry_.playing) return findings;
    // Findings compare rows of one length, which they lack only while matches are missing.
    const auto length = [](const lab::CardRow& row) { return row.matches.size(); };
    const std::size_t shortest = length(std::ranges::min(card.rows, {}, length));
    for (lab::CardRow& row : card.rows) row.matches.resize(shortest);
    lab::compare_rows(card);
    for (const auto& [kind, text, example] : lab::findings_of(card)) {
      findings.emplace_back(
          Value::Object{{"kind", std::string(name_of(kind))},
                        {"text", text},
                        {"error", example ? fault_json(entry_.playing->id, *example) : Value()}});
    }
    return findings;
  }

  Value uploads_json() const {
    int errors_left = 3;
    Value::List uploads;
    for (const Submission& upload : league_.history(entry_.id)) {
      const bool shows_error = !upload.error.empty() && errors_left-- > 0;
      uploads.emplace_back(
          Value::Object{{"number", upload.number},
                        {"time", settings_->local_time(upload.time)},
                        {"name", upload.name},
                        {"sender", upload.sender},
                        {"trial", name_of(upload.trial)},
                        {"late", upload.is_late},
                        {"playing", upload.is_playing},
                        {"error", shows_error ? error_json(upload.id, upload.error, upload.log) : Value()}});
    }
    return uploads;
  }

  const League& league_;
  std::shared_ptr<const LeagueSettings> settings_;
  const Entry& entry_;
};

}  // namespace

FeedbackData feedback_for(const League& league, const Overview& overview, const Entry& entry,
                          bool with_replay) {
  return FeedbackWriter(league, entry).write(overview, with_replay);
}

}  // namespace holmgang::league
