#include "hosting/zip_reader.hpp"

#include <fmt/core.h>
#include <minizip/unzip.h>
#include <sys/stat.h>

#include <cstdio>

#include "holmgang/core/error.hpp"

namespace holmgang {
namespace {

unzFile open_zip_in_memory(std::string_view bytes) {
  zlib_filefunc64_def functions{};
  fill_fopen64_filefunc(&functions);
  functions.zopen64_file = [](void* /*opaque*/, const void* file, int /*mode*/) -> void* {
    const auto* content = static_cast<const std::string_view*>(file);
    return fmemopen(const_cast<char*>(content->data()), content->size(), "rb");
  };
  return bytes.empty() ? nullptr : unzOpen2_64(&bytes, &functions);
}

void check_unzipped(int status) {
  if (status == UNZ_CRCERROR) throw InputError("it is damaged: a checksum is wrong");
  if (status != UNZ_OK) throw InputError("it is damaged: it cannot be unpacked");
}

unz_file_info64 current_zip_info(unzFile zip) {
  unz_file_info64 info{};
  check_unzipped(unzGetCurrentFileInfo64(zip, &info, nullptr, 0, nullptr, 0, nullptr, 0));
  return info;
}

}  // namespace

ZipReader::ZipReader(std::string_view bytes, std::string_view kind)
    : ZipReader(open_zip_in_memory(bytes), bytes.size(), kind) {}

ZipReader::ZipReader(const std::filesystem::path& file)
    : ZipReader(unzOpen64(file.c_str()), std::filesystem::file_size(file), "zip file") {}

ZipReader::ZipReader(void* opened, std::uint64_t size, std::string_view kind)
    : zip_(opened, unzClose), unclaimed_(size), status_(UNZ_END_OF_LIST_OF_FILE) {
  if (!zip_) throw InputError(fmt::format("it is cut short, or no {}", kind));
  unz_global_info64 whole{};
  check_unzipped(unzGetGlobalInfo64(zip_.get(), &whole));
  if (whole.number_entry > 0) status_ = unzGoToFirstFile(zip_.get());
}

std::optional<ZipMember> ZipReader::next() {
  if (status_ == UNZ_END_OF_LIST_OF_FILE) return std::nullopt;
  check_unzipped(status_);
  const unz_file_info64 info = current_zip_info(zip_.get());
  // Members that share their bytes would make reading take quadratic time.
  if (info.compressed_size > unclaimed_) check_unzipped(UNZ_BADZIPFILE);
  unclaimed_ -= info.compressed_size;
  std::string name(info.size_filename, '\0');
  check_unzipped(
      unzGetCurrentFileInfo64(zip_.get(), nullptr, name.data(), name.size(), nullptr, 0, nullptr, 0));
  unz64_file_pos place{};
  check_unzipped(unzGetFilePos64(zip_.get(), &place));
  status_ = unzGoToNextFile(zip_.get());
  return ZipMember{std::move(name), info.uncompressed_size, S_ISLNK(info.external_fa >> 16U),
                   place.pos_in_zip_directory, place.num_of_file};
}

std::string ZipReader::read(const ZipMember& member) {
  const unz64_file_pos place{member.offset, member.number};
  check_unzipped(unzGoToFilePos64(zip_.get(), &place));
  const unz_file_info64 info = current_zip_info(zip_.get());
  if ((info.flag & 1U) != 0) throw InputError("it is encrypted; pack it without a password");
  if (info.compression_method != 0 && info.compression_method != Z_DEFLATED)
    throw InputError("it is packed by an unusual method; pack it with the usual one, Deflate");
  check_unzipped(unzOpenCurrentFile(zip_.get()));
  std::string content;
  std::string block(std::size_t{1} << 16U, '\0');
  while (content.size() < member.size) {
    const int count = unzReadCurrentFile(zip_.get(), block.data(), static_cast<unsigned>(block.size()));
    if (count <= 0) check_unzipped(UNZ_BADZIPFILE);
    content.append(block, 0, count);
  }
  check_unzipped(unzCloseCurrentFile(zip_.get()));  // This compares the checksum.
  return content;
}

}  // namespace holmgang
