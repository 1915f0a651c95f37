#pragma once

#include "league/intake/archive.hpp"
#include "server/http/exchange.hpp"

// The forms in which the site answers.
namespace holmgang::league {

/// A page or a script. It is compressed once, and a browser that has it already is not sent it again.
class Asset {
 public:
  Asset(std::string type, std::string text);

  server::Reply reply_to(const server::Request& request) const;

 private:
  std::string type_, text_, gzipped_, tag_;
};

/// All that `write` writes, compressed if the client takes that.
server::Reply compressed_reply(const server::Request& request, std::string type,
                               const std::function<void(const ByteSink&)>& write);
server::Reply json_reply(const server::Request& request, const Value& value);
/// One file as it is, or else a zip called `stem`. No browser shows it as a page.
server::Reply download_reply(const Files& files, const std::string& stem);

}  // namespace holmgang::league
