#include "league/digest.hpp"

#include <fmt/format.h>
#include <sodium.h>

#include <array>
#include <stdexcept>

namespace holmgang::league {
namespace {

void start_sodium() {
  if (sodium_init() < 0) throw std::runtime_error("libsodium cannot start");
}

}  // namespace

std::string digest_of(std::string_view bytes) {
  start_sodium();
  std::array<unsigned char, crypto_generichash_blake2b_BYTES> hash{};
  crypto_generichash_blake2b(hash.data(), hash.size(), reinterpret_cast<const unsigned char*>(bytes.data()),
                             bytes.size(), nullptr, 0);
  return fmt::format("{:02x}", fmt::join(hash, ""));
}

std::string short_digest_of(std::string_view bytes) { return digest_of(bytes).substr(0, 16); }

std::string new_token() {
  start_sodium();
  std::array<unsigned char, 20> bits{};
  randombytes_buf(bits.data(), bits.size());
  return fmt::format("{:02x}", fmt::join(bits, ""));
}

}  // namespace holmgang::league
