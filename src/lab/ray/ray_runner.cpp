#include "lab/ray/ray_runner.hpp"

#include <fmt/core.h>
#include <poll.h>

#include <array>

#include "hosting/process/capped_log.hpp"
#include "hosting/programs/interpreters.hpp"
#include "hosting/programs/python_sdk.hpp"
#include "hosting/protocol/line_channel.hpp"
#include "lab/ray/shipment.hpp"

namespace holmgang::lab {
namespace {

/// `-c` imports from the working folder first. So the bridge is this program's own, whichever version of the
/// package is installed.
Launch ray_bridge_launch(const Registry& registry, const Hosting& hosting) {
  const Interpreter python =
      with_place("--ray", [&] { return find_python(registry, {.python = hosting.python}, {}); });
  Variables variables = present_variables();
  variables.erase("PYTHONSAFEPATH");
  return {{python.executable, "-c", "from holmgang._ray import main; main()"},
          as_environment(variables),
          unpacked_python_sdk(registry)};
}

/// The Python process that is Ray's driver. It dies with this one, and Ray then ends all that it started.
class RayBridge {
 public:
  explicit RayBridge(const Launch& launch) : process_(launch) {}

  /// Never blocks; `receive` sends the rest.
  void send(const Value& message) {
    channel_.outbox() += to_json(message) + '\n';
    channel_.flush();
  }

  /// Throws if the bridge has ended.
  Value receive(const std::function<void()>& heartbeat) {
    for (;; wait_and_read()) {
      heartbeat();
      channel_.flush();
      if (const std::optional<std::string_view> line = channel_.take_line()) return parse_json(*line);
    }
  }

 private:
  void wait_and_read() {
    using enum ChildProcess::Stream;
    constexpr int heartbeat_ms = 100;
    const std::optional<int> status = process_.status();
    std::array<pollfd, 4> watched{{{process_.descriptor(output), POLLIN, 0},
                                   {process_.descriptor(errors), POLLIN, 0},
                                   {process_.lifeline(), POLLIN, 0},
                                   {channel_.unsent() == 0 ? -1 : process_.input(), POLLOUT, 0}}};
    if (!status) poll(watched.data(), watched.size(), heartbeat_ms);
    for (std::string said; process_.read(errors, said); said.clear()) log_.append(said);
    if (channel_.receive() || !status) return;
    throw std::runtime_error(fmt::format("the connection to Ray is lost: its driver {}. {}",
                                         describe_status(*status), log_.ending()));
  }

  ChildProcess process_;
  CappedLog log_;
  LineChannel channel_{process_, SIZE_MAX};
};

[[noreturn]] void throw_remote(const RemoteProblem& problem) {
  if (problem.bad_input) throw InputError(problem.message, problem.details);
  throw std::runtime_error(problem.details.empty() ? problem.message
                                                   : problem.message + ": " + problem.details);
}

class RayRunner final : public Runner {
 public:
  RayRunner(Shipment shipment, const Launch& bridge, const RayOptions& options)
      : shipment_(std::move(shipment)), bridge_(bridge), on_notice_(options.on_notice) {
    bridge_.send(Value::Object{{"address", options.address},
                               {"jobs", options.jobs ? Value(*options.jobs) : Value()},
                               {"shipment", shipment_.describe()}});
    while (appetite_ == 0) hear();
  }

  void play(const BatchSource& next, const OutcomeSink& take) override {
    try {
      if (!play_all(next, take)) abandon();
    } catch (...) {
      abandon();
      throw;
    }
  }

 private:
  /// False if no more were wanted.
  bool play_all(const BatchSource& next, const OutcomeSink& take) {
    bool more = true;
    for (std::int64_t awaited = 0; more || awaited > 0;) {
      if (more && awaited < appetite_) {
        std::optional<Batch> batch = next();
        more = batch.has_value();
        if (!batch) continue;
        awaited += std::ssize(batch->fixtures);
        const Batch sent = shipment_.for_nodes(std::move(*batch));
        bridge_.send(Value::Object{{"batch", to_value(ref_to(sent))}});
      } else if (const std::optional<Outcome> outcome = hear()) {
        --awaited;
        if (!take(*outcome)) return false;
      }
    }
    return true;
  }

  void abandon() {
    bridge_.send(Value::Object{{"abandon", true}});
    ++unconfirmed_abandons_;
  }

  /// Deals with one message, and returns it if it is an outcome that is still wanted.
  std::optional<Outcome> hear() {
    const Value message = bridge_.receive(heartbeat());
    const auto& [kind, content] = message.object().at(0);
    if (kind == "appetite") appetite_ = message_from<std::int64_t>(content);
    if (kind == "notice" && on_notice_) on_notice_(content.text());
    if (kind == "failure") throw_remote(message_from<RemoteProblem>(content));
    if (kind == "abandoned") --unconfirmed_abandons_;
    if (unconfirmed_abandons_ > 0) return std::nullopt;
    if (kind == "unplayable") throw_remote(message_from<RemoteProblem>(content));
    if (kind == "outcome") return message_from<Outcome>(content);
    return std::nullopt;
  }

  Shipment shipment_;
  RayBridge bridge_;
  std::function<void(const std::string&)> on_notice_;
  std::int64_t appetite_ = 0;  ///< How many unfinished fixtures keep the cluster busy.
  int unconfirmed_abandons_ = 0;
};

}  // namespace

std::unique_ptr<Runner> ray_runner(const Registry& registry, const Conditions& conditions,
                                   const std::vector<AgentSpec>& entrants, const RayOptions& options) {
  return std::make_unique<RayRunner>(Shipment(registry, conditions, entrants, options.extras),
                                     ray_bridge_launch(registry, conditions.hosting), options);
}

}  // namespace holmgang::lab
