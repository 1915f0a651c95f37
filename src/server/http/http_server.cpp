#include "server/http/http_server.hpp"

#include <fmt/core.h>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket.hpp>
#include <csignal>
#include <limits>
#include <mutex>
#include <utility>

#include "holmgang/core/limits.hpp"
#include "holmgang/core/text.hpp"
#include "holmgang/core/value.hpp"

namespace holmgang::server {

/// What all sessions share.
struct Services {
  Application* application = nullptr;
  std::map<int, boost::asio::thread_pool> workers;  ///< By lane.
  /// Once they are joined, a session that is posted to them would outlive the event loop that it belongs to.
  bool workers_joined = false;
  /// Other threads wake sessions, and must have ceased to before the event loop is destroyed.
  std::mutex waking;
  bool stopped = false;
};

namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
namespace websocket = beast::websocket;
using asio::ip::tcp;
using namespace std::chrono_literals;
/// One type for every completion keeps the compiler's work down.
using Done = std::function<void(beast::error_code, std::size_t)>;

constexpr int usual_port = 8737;
constexpr std::size_t most_header_bytes =
    65'536;  // Browsers send along the cookies of every server on localhost.
constexpr std::size_t threads_in_a_lane = 4;
constexpr auto longest_transfer = 10min;

Reply reply_or_failure(const std::function<Reply()>& work) {
  try {
    return work();
  } catch (const HttpError& refusal) {
    return Reply::failure(refusal.status(), refusal.what());
  } catch (const InputError& error) {
    return Reply::failure(400, error.what(), error.details());
  } catch (const std::exception& error) {
    return Reply::failure(500, cause_of(error));
  }
}

Endpoint endpoint_of(const tcp::endpoint& endpoint) {
  const auto text = [](const auto& bytes) { return std::string(bytes.begin(), bytes.end()); };
  const asio::ip::address address = endpoint.address();
  return {address.is_v4() ? text(address.to_v4().to_bytes()) : text(address.to_v6().to_bytes()),
          endpoint.port()};
}

class SocketSession : public std::enable_shared_from_this<SocketSession> {
 public:
  SocketSession(beast::tcp_stream stream, Services& services)
      : socket_(std::move(stream)), services_(services) {}

  void start(const http::request<http::string_body>& upgrade, const Request& request) {
    beast::get_lowest_layer(socket_).expires_never();
    socket_.set_option(websocket::stream_base::timeout{10s, 60s, true});
    socket_.read_message_max(limits::protocol_line_bytes);
    socket_.auto_fragment(false);
    socket_.async_accept(upgrade, [self = shared_from_this(), request](beast::error_code error) {
      if (!error) self->open(request);
    });
  }

 private:
  /// A browser cannot see why an upgrade failed, so the application's refusals are sent as a message.
  void guarded(const std::function<void()>& work) {
    try {
      work();
    } catch (const std::exception& error) {
      channel_.reset();
      farewell_ = error_line(error);
    }
  }

  void open(const Request& request) {
    guarded([&] {
      channel_ = services_.application->open(
          request, [&services = services_, weak = weak_from_this(), executor = socket_.get_executor()] {
            const std::scoped_lock lock(services.waking);
            if (services.stopped) return;
            asio::post(executor, [weak] {
              if (const auto self = weak.lock()) self->send();
            });
          });
    });
    listen();
    send();
  }

  void listen() {
    socket_.async_read(received_,
                       Done([self = shared_from_this()](beast::error_code error, std::size_t /*size*/) {
                         if (error) return self->channel_.reset();
                         const std::string message = beast::buffers_to_string(self->received_.data());
                         self->received_.clear();
                         if (self->channel_) self->guarded([&] { self->channel_->receive(message); });
                         self->send();
                         self->listen();
                       }));
  }

  void send() {
    if (!sending_.empty()) return;
    sending_ = channel_ ? channel_->next() : std::exchange(farewell_, "");
    if (sending_.empty()) return;
    socket_.async_write(asio::buffer(sending_), Done([self = shared_from_this(), last = !channel_](
                                                         beast::error_code error, std::size_t /*size*/) {
                          self->sending_.clear();
                          if (error) return self->channel_.reset();
                          if (!last) return self->send();
                          self->socket_.async_close(websocket::close_code::policy_error,
                                                    [self](beast::error_code /*error*/) {});
                        }));
  }

  websocket::stream<beast::tcp_stream, false> socket_;
  Services& services_;
  beast::flat_buffer received_;
  std::unique_ptr<Channel> channel_;
  std::string sending_, farewell_;
};

/// One request and its reply.
class HttpSession : public std::enable_shared_from_this<HttpSession> {
 public:
  HttpSession(tcp::socket socket, Services& services) : stream_(std::move(socket)), services_(services) {}

  void start() {
    parser_.body_limit(std::numeric_limits<std::uint64_t>::max());  // Until the request is admitted.
    parser_.header_limit(most_header_bytes);
    stream_.expires_after(30s);
    http::async_read_header(stream_, buffer_, parser_, then(&HttpSession::on_header));
  }

 private:
  Done then(void (HttpSession::*step)()) {
    return [self = shared_from_this(), step](beast::error_code error, std::size_t /*size*/) {
      if (!error) return ((*self).*step)();
      if (error == http::error::body_limit) return self->refuse_body();
      if (error != http::error::end_of_stream &&
          error.category() == make_error_code(http::error::bad_method).category())
        self->send(Reply::failure(400, "malformed request: " + error.message()));
    };
  }

  void on_header() {
    const auto& header = parser_.get();
    const Reply verdict = reply_or_failure([&] {
      request_.method = std::string(header.method_string());
      request_.host = std::string(header[http::field::host]);
      if (header.count(http::field::origin) > 0) request_.origin = std::string(header[http::field::origin]);
      request_.authorization = std::string(header[http::field::authorization]);
      request_.if_none_match = std::string(header[http::field::if_none_match]);
      request_.accepts_gzip = http::ext_list(header[http::field::accept_encoding]).exists("gzip");
      if (!parser_.chunked()) request_.body_bytes = parser_.content_length().value_or(0);
      request_.client = endpoint_of(stream_.socket().remote_endpoint());
      request_.server = endpoint_of(stream_.socket().local_endpoint());
      request_.set_target(std::string(header.target()));
      admission_ = services_.application->admit(request_);
      return Reply{};
    });
    // A person who opens the page itself should read a sentence.
    if (verdict.status != 200 && request_.path.empty())
      return send({.status = verdict.status,
                   .type = "text/plain; charset=utf-8",
                   .body = "Holmgang: " + parse_json(verdict.body)["error"].text()});
    if (verdict.status != 200) return send(verdict);
    if (websocket::is_upgrade(header))
      return std::make_shared<SocketSession>(std::move(stream_), services_)->start(header, request_);
    if (request_.body_bytes.value_or(0) > admission_.most_body_bytes) return refuse_body();
    parser_.body_limit(admission_.most_body_bytes);  // For a body in chunks.
    // Beast reads only as much at a time as the buffer has room for, and one deadline covers all the reads.
    buffer_.reserve(most_header_bytes);
    stream_.expires_after(longest_transfer);
    http::async_read(stream_, buffer_, parser_, then(&HttpSession::on_body));
  }

  void refuse_body() {
    send(Reply::failure(413, fmt::format("this request may hold {} MiB", admission_.most_body_bytes >> 20U)));
  }

  void on_body() {
    if (services_.workers_joined) return send(Reply::failure(503, "the server is stopping"));
    request_.body = std::move(parser_.get().body());
    asio::thread_pool& workers =
        services_.workers.try_emplace(admission_.lane, threads_in_a_lane).first->second;
    asio::post(workers, [self = shared_from_this(), executor = stream_.get_executor()]() mutable {
      Reply reply = reply_or_failure([&] { return self->services_.application->reply(self->request_); });
      asio::post(executor, [self = std::move(self), reply = std::move(reply)]() mutable {
        self->send(std::move(reply));
      });
    });
  }

  void send(Reply reply) {
    response_.result(reply.status);
    response_.set(http::field::content_type, reply.type);
    response_.set(http::field::cache_control, "no-store");
    response_.set("X-Content-Type-Options", "nosniff");
    response_.set("X-Frame-Options", "DENY");
    response_.set("Referrer-Policy", "same-origin");
    for (const auto& [name, value] : reply.headers) response_.set(name, value);
    response_.keep_alive(false);
    response_.body() = std::move(reply.body);
    long_body_ = std::move(reply.long_body);
    if (response_.result() != http::status::not_modified)
      response_.content_length(response_.body().size() + long_body_.size());
    stream_.expires_after(longest_transfer);
    http::async_write(stream_, response_, then(&HttpSession::send_next_block));
  }

  void send_next_block() {
    try {
      block_ = long_body_.read(long_body_sent_);
    } catch (const std::exception&) {
      return;  // The connection closes, and the client sees that the body is short.
    }
    if (block_.empty()) return on_sent();
    long_body_sent_ += block_.size();
    stream_.expires_after(longest_transfer);
    asio::async_write(stream_, asio::buffer(block_), then(&HttpSession::send_next_block));
  }

  void on_sent() {
    request_ = {};
    admission_ = {};
    beast::error_code ignored;
    std::ignore = stream_.socket().shutdown(tcp::socket::shutdown_send, ignored);
    stream_.expires_after(2s);
    buffer_.clear();
    discard_rest();
  }

  /// Closing with something unread would reset the connection, and the client might never see the reply.
  void discard_rest() {
    stream_.async_read_some(buffer_.prepare(most_header_bytes), then(&HttpSession::discard_rest));
  }

  beast::tcp_stream stream_;
  Services& services_;
  /// Nothing else limits the header of a chunk, or a trailer.
  beast::flat_buffer buffer_{2 * most_header_bytes};
  http::request_parser<http::string_body> parser_;
  Request request_;
  Admission admission_;
  http::response<http::string_body> response_;
  Spool long_body_;
  std::uint64_t long_body_sent_ = 0;
  std::string block_;
};

}  // namespace

struct HttpServer::Listener {
  Services services;
  asio::io_context context{1};
  tcp::acceptor acceptor{context};
  asio::signal_set signals{context, SIGINT, SIGTERM};
  asio::steady_timer retry{context};

  void listen(const std::string& host, int port) {
    const tcp::endpoint endpoint = *tcp::resolver(context).resolve(host, std::to_string(port)).begin();
    acceptor = tcp::acceptor(context, endpoint);
  }

  void accept() {
    acceptor.async_accept([this](beast::error_code error, tcp::socket socket) {
      if (error) {  // Most likely out of descriptors, until some connection ends.
        retry.expires_after(100ms);
        return retry.async_wait([this](beast::error_code /*error*/) { accept(); });
      }
      std::ignore = socket.set_option(tcp::no_delay(true), error);
      std::make_shared<HttpSession>(std::move(socket), services)->start();
      accept();
    });
  }
};

HttpServer::HttpServer(const std::string& host, std::optional<int> port)
    : listener_(std::make_unique<Listener>()) {
  // Asio would take it even under nohup.
  struct sigaction on_hangup{};
  sigaction(SIGHUP, nullptr, &on_hangup);
  if (on_hangup.sa_handler != SIG_IGN) listener_->signals.add(SIGHUP);
  for (const int attempt : {port.value_or(usual_port), 0}) {
    try {
      listener_->listen(host, attempt);
      return;
    } catch (const boost::system::system_error& error) {
      const bool busy = error.code() == asio::error::address_in_use;
      if (busy && !port && attempt != 0) continue;
      throw InputError(
          busy ? fmt::format("--port: {} is in use; choose another, or leave it out", attempt)
               : fmt::format("cannot listen on {} port {}: {}", host, attempt, error.code().message()));
    }
  }
}

HttpServer::~HttpServer() = default;

int HttpServer::port() const { return listener_->acceptor.local_endpoint().port(); }

void HttpServer::run(Application& application) {
  listener_->signals.async_wait(
      [this](beast::error_code /*error*/, int /*number*/) { listener_->context.stop(); });
  listener_->services.application = &application;
  listener_->accept();
  listener_->context.run();
  // From here a second Ctrl-C ends the process at once.
  listener_->signals.clear();
  Services& services = listener_->services;
  for (auto& [lane, workers] : services.workers) workers.join();
  services.workers_joined = true;
  application.wind_up();
  listener_->context.restart();
  listener_->context.run_for(100ms);
  {
    const std::scoped_lock lock(services.waking);
    services.stopped = true;
  }
  listener_.reset();
}

}  // namespace holmgang::server
