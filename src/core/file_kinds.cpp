#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <stdexcept>

#include "holmgang/core/error.hpp"
#include "holmgang/core/files.hpp"

// Tells Holmgang's own files from others, before one is replaced.
namespace holmgang {
namespace {

/// Released files have these marks, so a mark may never change.
struct FileSignature {
  std::string_view extension;
  std::string_view start;
  std::string_view inside;
};

// In a stored file, the length of the format's name stands before it.
constexpr std::array file_signatures{
    FileSignature{".hreplay", "HOLMGANG\006replay"},
    FileSignature{".hmap", "HOLMGANG\003map"},
    FileSignature{".htable", "HOLMGANG\015learned table"},
    FileSignature{".html", "<!doctype html>", R"(<script id="report" type="text/plain">)"},
    FileSignature{".html", "<!doctype html>", R"(<script id="stream" type="text/plain">)"},
    FileSignature{".glb", "glTF", R"("generator":"Holmgang")"},
    FileSignature{".jsonl", R"({"type":"header","game":)"},
    FileSignature{".xml", "<?xml", "?>\n<replay>\n<header game="},
};

}  // namespace

void check_writable_as(const std::filesystem::path& path, std::string_view kind,
                       const std::function<bool(std::string_view)>& is_one) {
  check_writable(path);
  std::error_code is_new;
  if (std::filesystem::file_size(path, is_new) == 0 || is_new) return;
  std::string head(std::size_t{1} << 20U, '\0');
  head.resize(std::ifstream(path, std::ios::binary).read(head.data(), std::ssize(head)).gcount());
  if (head.empty() || !is_one(head)) {
    throw InputError(fmt::format("{}: exists and is not {}; choose another name, or remove it first",
                                 path.string(), kind));
  }
}

void check_writable_as(const std::filesystem::path& path, std::string_view extension) {
  if (std::ranges::count(file_signatures, extension, &FileSignature::extension) == 0)
    throw std::logic_error(fmt::format("no signature is known for {}", extension));
  check_writable_as(path, fmt::format("a {} file that Holmgang wrote", extension),
                    [&](std::string_view head) {
                      return std::ranges::any_of(file_signatures, [&](const FileSignature& signature) {
                        return signature.extension == extension && head.starts_with(signature.start) &&
                               head.find(signature.inside) != std::string_view::npos;
                      });
                    });
}

void check_writable_as_log(const std::filesystem::path& path) {
  check_writable_as(path, "a log", [&](std::string_view head) {
    return !std::filesystem::is_symlink(path) && !head.starts_with("HOLMGANG") &&
           !head.starts_with("SQLite format 3");
  });
}

}  // namespace holmgang
