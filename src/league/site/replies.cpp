#include "league/site/replies.hpp"

#include <fmt/core.h>
#include <minizip/zip.h>

#include "holmgang/core/files.hpp"
#include "hosting/programs/scratch_folder.hpp"
#include "server/stream/encodings.hpp"

namespace holmgang::league {
namespace {

std::string zip_of(const Files& files) {
  constexpr uLong utf8_names = 1U << 11U, made_on_unix = 3U << 8U, plain_file = 0100644U << 16U;
  const ScratchFolder folder;
  const std::filesystem::path path = folder.path() / "download.zip";
  zipFile zip = zipOpen64(path.c_str(), APPEND_STATUS_CREATE);
  const zip_fileinfo about{.tmz_date = {.tm_mday = 1, .tm_year = 1980}, .external_fa = plain_file};
  bool is_whole = zip != nullptr;
  for (const auto& [name, bytes] : files) {
    is_whole = is_whole &&
               zipOpenNewFileInZip4(zip, name.c_str(), &about, nullptr, 0, nullptr, 0, nullptr, Z_DEFLATED,
                                    Z_BEST_SPEED, 0, -MAX_WBITS, DEF_MEM_LEVEL, Z_DEFAULT_STRATEGY, nullptr,
                                    0, made_on_unix, utf8_names) == ZIP_OK &&
               zipWriteInFileInZip(zip, bytes.data(), static_cast<unsigned>(bytes.size())) == ZIP_OK &&
               zipCloseFileInZip(zip) == ZIP_OK;
  }
  if (zipClose(zip, nullptr) != ZIP_OK || !is_whole)
    throw std::runtime_error("the zip cannot be made; the server's disk may be full");
  return read_file(path, 2 * most_unpacked_bytes);
}

}  // namespace

Asset::Asset(std::string type, std::string text)
    : type_(std::move(type)),
      text_(std::move(text)),
      tag_(fmt::format(R"(W/"{:x}")", std::hash<std::string>()(text_))) {
  server::gzip([&](const ByteSink& sink) { sink(text_); },
               [&](std::string_view piece) { gzipped_ += piece; });
}

server::Reply Asset::reply_to(const server::Request& request) const {
  server::Reply reply{
      .type = type_, .headers = {{"Cache-Control", "no-cache"}, {"ETag", tag_}, {"Vary", "Accept-Encoding"}}};
  if (request.if_none_match == tag_) {
    reply.status = 304;
    return reply;
  }
  reply.body = request.accepts_gzip ? gzipped_ : text_;
  if (request.accepts_gzip) reply.headers["Content-Encoding"] = "gzip";
  return reply;
}

server::Reply compressed_reply(const server::Request& request, std::string type,
                               const std::function<void(const ByteSink&)>& write) {
  server::Reply reply{.type = std::move(type)};
  const ByteSink sink = [&](std::string_view piece) { reply.long_body.append(piece); };
  if (request.accepts_gzip) {
    server::gzip(write, sink);
    reply.headers["Content-Encoding"] = "gzip";
  } else {
    write(sink);
  }
  return reply;
}

server::Reply json_reply(const server::Request& request, const Value& value) {
  return compressed_reply(request, "application/json", [&](const ByteSink& sink) { sink(to_json(value)); });
}

server::Reply download_reply(const Files& files, const std::string& stem) {
  const bool is_one = files.size() == 1;
  const std::string name = is_one ? files.begin()->first : stem + ".zip";
  return {
      .type = "application/octet-stream",
      .body = is_one ? files.begin()->second : zip_of(files),
      .headers = {{"Content-Disposition", "attachment; filename*=UTF-8''" + server::percent_encoded(name)},
                  {"Content-Security-Policy", "sandbox; default-src 'none'"}}};
}

}  // namespace holmgang::league
