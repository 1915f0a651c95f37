#include "league/play/referee.hpp"

#include <fmt/core.h>

#include <condition_variable>
#include <list>
#include <thread>

#include "core/cores.hpp"
#include "hosting/process/host_troubles.hpp"
#include "lab/store/run_lock.hpp"
#include "league/play/queue.hpp"
#include "league/play/ray_round.hpp"
#include "league/play/trial.hpp"
#include "league/play/troubles.hpp"

namespace holmgang::league {
namespace {

constexpr std::chrono::milliseconds referee_look_period{100};

Instant present_instant() { return std::chrono::steady_clock::now(); }

/// Those that play, or need a trial.
std::set<SubmissionId> live_uploads(const Overview& overview) {
  std::set<SubmissionId> ids;
  for (const Submission& waiting : overview.queue) ids.insert(waiting.id);
  for (const Entry& entry : overview.roll) {
    if (entry.playing) ids.insert(entry.playing->id);
  }
  return ids;
}

bool has_crash(const std::vector<FinishedMatch>& matches) {
  return std::ranges::any_of(
      matches, [](const FinishedMatch& match) { return lab::has_crashed_agent(match.outcome.result); });
}

}  // namespace

/// One thread starts jobs, and each job has a thread of its own.
class Referee::Crew {
 public:
  Crew(League& league, RefereeOptions options)
      : league_(league),
        options_(std::move(options)),
        lock_(league.folder() / ".referee",
              league.folder().string() +
                  ": another `league serve` or `league run` is playing this league's matches"),
        queue_(options_.jobs),
        troubles_(options_.on_trouble) {
    check_machine(league.settings()->conditions.hosting, {});
    dispatcher_ = std::thread([this] { dispatch(); });
  }
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  ~Crew() {
    is_stopping_ = true;
    changed_.notify_all();
    dispatcher_.join();
    for (Job& job : jobs_) job.thread.join();
  }

  bool is_done() {
    std::unique_lock lock(mutex_);
    if (!is_done_) looked_.wait_for(lock, referee_look_period);
    if (is_done_ || troubles_.stops_all(present_instant())) troubles_.throw_untold();
    return is_done_;
  }
  std::string trouble() const {
    const std::scoped_lock lock(mutex_);
    return troubles_.message();
  }
  std::vector<SubmissionId> on_trial() const {
    const std::scoped_lock lock(mutex_);
    return queue_.on_trial();
  }

 private:
  struct Job {
    std::optional<Queue::Ticket> ticket;  ///< None for a round on Ray.
    /// Once its work is stored: the last match that the database had then.
    std::optional<MatchId> ended_at;
    std::thread thread;
  };
  using Work = std::function<void(Arena&, const Situation&)>;

  void dispatch() {
    std::shared_ptr<const Situation> last;
    while (!is_stopping_) {
      try {
        const std::vector<const Job*> ended = ended_jobs();
        const std::shared_ptr<const Situation> situation = league_.situation();
        if (std::exchange(last, situation) != situation) tidy_up(*situation);
        tell_of_settings();
        const std::scoped_lock lock(mutex_);
        reap(ended, *situation);
        start_jobs(situation);
      } catch (const std::exception&) {
        const std::scoped_lock lock(mutex_);
        troubles_.note(0, std::current_exception(), present_instant());
      }
      std::unique_lock lock(mutex_);
      looked_.notify_all();
      changed_.wait_for(lock, referee_look_period,
                        [&] { return is_stopping_ || std::exchange(has_news_, false); });
    }
  }

  std::vector<const Job*> ended_jobs() {
    const std::scoped_lock lock(mutex_);
    std::vector<const Job*> ended;
    for (const Job& job : jobs_) {
      if (job.ended_at) ended.push_back(&job);
    }
    return ended;
  }

  /// A job is kept until a situation knows its result, or it would be started again.
  void reap(const std::vector<const Job*>& ended, const Situation& situation) {
    jobs_.remove_if([&](Job& job) {
      if (std::ranges::find(ended, &job) == ended.end() || job.ended_at > situation.league.last_match)
        return false;
      if (job.ticket) queue_.release(*job.ticket);
      job.thread.join();
      return true;
    });
  }

  void tidy_up(const Situation& situation) {
    std::set<SubmissionId> live = live_uploads(situation.overview);
    std::unique_lock lock(mutex_);
    troubles_.keep_only([&](SubmissionId id) { return live.contains(id); });
    for (const SubmissionId id : queue_.on_trial()) live.insert(id);
    const std::shared_ptr<Arena> arena = arena_;
    lock.unlock();
    if (arena) arena->keep_only(live);
  }

  void tell_of_settings() {
    const std::string error = league_.settings_error();
    if (std::exchange(settings_error_, error) != error && !error.empty() && options_.on_trouble)
      options_.on_trouble(error + "; the settings from before still hold");
  }

  void start_jobs(const std::shared_ptr<const Situation>& situation) {
    const Instant now = present_instant();
    const bool has_trials = queue_.has_trials(*situation, now), has_pairs = queue_.has_pairs(*situation, now);
    is_done_ = jobs_.empty() && !has_trials && !has_pairs;
    if (troubles_.stops_all(now)) return;
    while (const std::optional<Queue::Ticket> ticket = queue_.start_trial(*situation, now))
      start(ticket, situation, [this, trial = *ticket](Arena& arena, const Situation& then) {
        judge(trial, arena, *then.settings);
      });
    if (options_.ray) {
      if (has_pairs) start_ray_round(situation, *options_.ray, has_trials, now);
      return;
    }
    while (const std::optional<Queue::Ticket> ticket = queue_.start_pair(*situation, now))
      start(ticket, situation, [this, pair = *ticket](Arena& arena, const Situation& then) {
        play_pair(pair, arena, *then.settings);
      });
  }

  /// It waits a while for the trials, so that their uploads are sent too.
  void start_ray_round(const std::shared_ptr<const Situation>& situation, const lab::RayOptions& ray,
                       bool has_trials, Instant now) {
    constexpr std::chrono::seconds longest_wait{30};
    if (std::ranges::any_of(jobs_, [](const Job& job) { return !job.ticket; })) return;
    ray_wanted_since_ = std::min(ray_wanted_since_, now);
    if (has_trials && now < ray_wanted_since_ + longest_wait) return;
    ray_wanted_since_ = Instant::max();
    std::set<SubmissionId> uploads;
    for (const Entry& entry : situation->overview.roll) {
      if (entry.playing && !queue_.is_aside(entry.playing->id, now)) uploads.insert(entry.playing->id);
    }
    start({}, situation, [this, uploads, &ray](Arena& arena, const Situation& then) {
      play_on_ray(league_, arena, then, uploads, ray, heartbeat_);
    });
  }

  void start(const std::optional<Queue::Ticket>& ticket, const std::shared_ptr<const Situation>& situation,
             const Work& work) {
    Job& job = jobs_.emplace_back(Job{ticket});
    try {
      job.thread = std::thread([this, &job, situation, work] { run(job, *situation, work); });
    } catch (const std::exception&) {
      jobs_.pop_back();
      if (ticket) {
        queue_.finish(*ticket, present_instant());
        queue_.release(*ticket);
      }
      throw;
    }
  }

  void run(Job& job, const Situation& situation, const Work& work) {
    const OneCore one_core;
    SubmissionId upload = job.ticket ? job.ticket->pair.pairing.submission : 0;
    std::exception_ptr trouble;
    bool stops_all = false;
    MatchId last_match = 0;
    try {
      try {
        work(*arena_for(situation), situation);
      } catch (const Unplayable& error) {
        upload = error.submission();
        trouble = trouble_with(error, *situation.settings);
      }
      last_match = league_.store().read(league_row).last_match;
    } catch (const std::exception&) {
      stops_all = true;
      trouble = std::current_exception();
    }
    const std::scoped_lock lock(mutex_);
    if (!trouble) {
      troubles_.note_success(upload);
    } else if (!is_stopping_) {
      // Even if it seems to be the machine's, others go first afterwards, in case this upload is the cause.
      const Instant until = troubles_.note(stops_all ? 0 : upload, trouble, present_instant());
      if (upload != 0)
        queue_.set_aside(upload, until == Instant::max() ? until : until + std::chrono::seconds(1));
    }
    job.ended_at = last_match;
    free_slot(job.ticket);
  }

  /// An upload that worked under other rules or packages gets a new trial instead.
  std::exception_ptr trouble_with(const Unplayable& error, const LeagueSettings& settings) {
    bool is_reopened = false;
    if (error.is_own_fault())
      league_.store().write([&](Database database) {
        is_reopened = reopen_trial(database, error.submission(), settings.setup);
      });
    if (is_reopened) return nullptr;
    const Submission upload = league_.submission(error.submission()).value_or(Submission{});
    const std::shared_ptr<const Overview> overview = league_.overview();
    const Entry* entry = overview->entry(upload.entrant);
    return std::make_exception_ptr(
        InputError(fmt::format("upload {} of {} cannot play: {}", upload.number,
                               entry != nullptr ? entry->name : "an entrant", error.what()),
                   error.details()));
  }

  /// Call it with the mutex.
  void free_slot(const std::optional<Queue::Ticket>& ticket) {
    if (ticket) queue_.finish(*ticket, present_instant());
    has_news_ = true;
    changed_.notify_all();
  }

  std::shared_ptr<Arena> arena_for(const Situation& situation) {
    const std::scoped_lock making(arena_mutex_);
    if (!arena_ || arena_->setup() != situation.settings->setup) {
      std::shared_ptr<Arena> arena = std::make_shared<Arena>(league_, situation, heartbeat_);
      const std::scoped_lock lock(mutex_);
      arena_.swap(arena);
    }
    return arena_;
  }

  /// A shutdown may reach an agent or a compiler before it reaches us, which must not count against it.
  void outlast_shutdown(const Queue::Ticket& ticket) {
    std::unique_lock lock(mutex_);
    free_slot(ticket);
    changed_.wait_for(lock, shutdown_grace, [&] { return is_stopping_.load(); });
    heartbeat_();
  }

  void judge(const Queue::Ticket& ticket, Arena& arena, const LeagueSettings& settings) {
    const SubmissionId submission = ticket.pair.pairing.submission;
    const TrialResult trial = play_trial(league_, arena, settings, submission, heartbeat_);
    if (trial.verdict.trial == Trial::broken || has_crash(trial.matches)) outlast_shutdown(ticket);
    league_.store().write([&](Database database) {
      write_verdict(database, submission, trial.verdict, settings.setup,
                    add_matches(database, settings, trial.pairing, trial.matches));
    });
  }

  void play_pair(const Queue::Ticket& ticket, Arena& arena, const LeagueSettings& settings) {
    const std::vector<FinishedMatch> matches = arena.play(ticket.pair.pairing, settings, heartbeat_);
    if (has_crash(matches)) outlast_shutdown(ticket);
    league_.store().write(
        [&](Database database) { add_matches(database, settings, ticket.pair.pairing, matches); });
  }

  League& league_;
  const RefereeOptions options_;
  lab::RunLock lock_;
  std::atomic<bool> is_stopping_ = false;
  const Heartbeat heartbeat_ = [this] {
    if (is_stopping_) throw std::runtime_error("stopped");
  };
  std::string settings_error_;  ///< The dispatcher's own.
  std::mutex arena_mutex_;      ///< Held while one is made. To replace it takes both.

  mutable std::mutex mutex_;  ///< Of all below.
  std::condition_variable changed_, looked_;
  std::shared_ptr<Arena> arena_;
  Queue queue_;
  Troubles troubles_;
  std::list<Job> jobs_;
  Instant ray_wanted_since_ = Instant::max();
  bool has_news_ = false, is_done_ = false;
  std::thread dispatcher_;
};

Referee::Referee(League& league, RefereeOptions options)
    : crew_(std::make_unique<Crew>(league, std::move(options))) {}
Referee::~Referee() = default;

bool Referee::is_done() { return crew_->is_done(); }
std::string Referee::trouble() const { return crew_->trouble(); }
std::vector<SubmissionId> Referee::on_trial() const { return crew_->on_trial(); }

}  // namespace holmgang::league
