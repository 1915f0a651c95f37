#include "lab/store/sqlite.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <cctype>
#include <system_error>

#include "holmgang/core/error.hpp"

namespace holmgang::lab {
namespace {

constexpr int longest_lock_wait_ms = 20'000;

/// As an address, no file name is taken for an option or for ":memory:".
std::string file_address(const std::filesystem::path& path) {
  std::string address = "file://";
  for (const char letter : std::filesystem::absolute(path).string()) {
    const auto byte = static_cast<unsigned char>(letter);
    address +=
        std::isalnum(byte) != 0 || letter == '/' ? std::string(1, letter) : fmt::format("%{:02X}", byte);
  }
  return address;
}

}  // namespace

Connection::Connection(std::filesystem::path path, Access access)
    : path_(std::move(path)), handle_(nullptr, sqlite3_close_v2) {
  const std::string address = file_address(path_) + (access == Access::read_unchanging ? "?immutable=1" : "");
  // A reader asks for write access too, so that it can tidy up after a killed run. SQLite does without it
  // where it cannot be had.
  const int mode = access == Access::read_unchanging ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE;
  sqlite3* opened = nullptr;
  const int status =
      sqlite3_open_v2(address.c_str(), &opened, mode | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, nullptr);
  handle_.reset(opened);
  if (status != SQLITE_OK) fail();
  sqlite3_busy_timeout(opened, longest_lock_wait_ms);
  // The file may be a stranger's, and a view in the place of a table could run for ever.
  if (sqlite3_db_config(opened, SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr) != SQLITE_OK ||
      sqlite3_db_config(opened, SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr) != SQLITE_OK)
    throw std::runtime_error("the results database needs a newer SQLite");
  execute("PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON");
  if (access != Access::write) execute("PRAGMA query_only = ON");
}

void Connection::execute(const std::string& statements) const {
  if (!attempt(statements.c_str())) fail();
}

bool Connection::attempt(const char* statements) const noexcept {
  return sqlite3_exec(handle(), statements, nullptr, nullptr, nullptr) == SQLITE_OK;
}

bool Connection::execute_unless_busy(const char* statements) const {
  // While a writer waits, new readers are kept out.
  constexpr int short_lock_wait_ms = 500;
  sqlite3_busy_timeout(handle(), short_lock_wait_ms);
  const bool worked = attempt(statements);
  if (!worked && sqlite3_errcode(handle()) != SQLITE_BUSY) fail();
  sqlite3_busy_timeout(handle(), longest_lock_wait_ms);
  return worked;
}

void Connection::roll_back() const noexcept {
  // After some failures SQLite has rolled back by itself.
  if (sqlite3_get_autocommit(handle()) == 0) attempt("ROLLBACK");
}

void Connection::fail() const {
  const std::string file = path_.string();
  const std::string cause = sqlite3_errmsg(handle());
  switch (sqlite3_errcode(handle())) {
    case SQLITE_NOMEM:
      throw std::bad_alloc();
    case SQLITE_NOTADB:
      throw InputError(file + ": this is not a results database");
    case SQLITE_ERROR:
    case SQLITE_CORRUPT:
      throw InputError(fmt::format("{}: the database is damaged: {}", file, cause));
    case SQLITE_CANTOPEN:
    case SQLITE_READONLY:
      throw InputError(fmt::format("{}: {}", file, cause));
    case SQLITE_BUSY:
      throw std::runtime_error(file + ": another program keeps the database locked");
    case SQLITE_FULL:
      throw std::runtime_error(file + ": the disk is full");
    default:
      break;
  }
  const int reason = sqlite3_system_errno(handle());
  throw std::runtime_error(fmt::format("{}: {}{}", file, cause,
                                       reason == 0 ? "" : ": " + std::generic_category().message(reason)));
}

Statement::Statement(const Connection& connection, const std::string& sql)
    : connection_(&connection), handle_(nullptr, sqlite3_finalize) {
  sqlite3_stmt* prepared = nullptr;
  check(sqlite3_prepare_v2(connection.handle(), sql.c_str(), -1, &prepared, nullptr));
  handle_.reset(prepared);
}

void Statement::check(int status) const {
  if (status != SQLITE_OK) connection_->fail();
}

void Statement::restart() {
  sqlite3_reset(handle_.get());
  parameter_ = 0;
}

void Statement::bind_integer(std::int64_t number) {
  check(sqlite3_bind_int64(handle_.get(), ++parameter_, number));
}

void Statement::bind(double number) { check(sqlite3_bind_double(handle_.get(), ++parameter_, number)); }
void Statement::bind(std::nullptr_t) { check(sqlite3_bind_null(handle_.get(), ++parameter_)); }

void Statement::bind(std::string_view text) {
  check(sqlite3_bind_text64(handle_.get(), ++parameter_, text.empty() ? "" : text.data(), text.size(),
                            SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Statement::bind(Blob blob) {
  check(sqlite3_bind_blob64(handle_.get(), ++parameter_, blob.bytes.empty() ? nullptr : blob.bytes.data(),
                            blob.bytes.size(), SQLITE_TRANSIENT));
}

bool Statement::next() {
  column_ = 0;
  const int status = sqlite3_step(handle_.get());
  if (status != SQLITE_ROW && status != SQLITE_DONE) connection_->fail();
  return status == SQLITE_ROW;
}

void Statement::run() {
  while (next()) {
  }
}

std::int64_t Statement::only_integer() {
  if (!next()) return 0;
  const std::int64_t number = integer();
  run();
  return number;
}

std::int64_t Statement::integer() { return sqlite3_column_int64(handle_.get(), column_++); }
double Statement::real() { return sqlite3_column_double(handle_.get(), column_++); }

std::string Statement::text() {
  const int column = column_++;
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(handle_.get(), column));
  return bytes == nullptr ? std::string() : std::string(bytes, sqlite3_column_bytes(handle_.get(), column));
}

std::string database_header(const std::filesystem::path& path) {
  constexpr int header_bytes = 100;
  std::string header(header_bytes, '\0');
  std::error_code unreadable;
  // SQLite puts off closing a file that it has locked as a database, but not one that it uses as an index to
  // a log.
  const bool is_log_index = path.string().ends_with("-shm");
  if (is_log_index || !std::filesystem::is_regular_file(path, unreadable)) return header;
  sqlite3* opened = nullptr;
  const int status =
      sqlite3_open_v2(file_address(path).c_str(), &opened, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, nullptr);
  const std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle(opened, sqlite3_close_v2);
  sqlite3_file* file = nullptr;
  if (status == SQLITE_OK &&
      sqlite3_file_control(opened, "main", SQLITE_FCNTL_FILE_POINTER, static_cast<void*>(&file)) ==
          SQLITE_OK &&
      file->pMethods != nullptr)
    file->pMethods->xRead(file, header.data(), header_bytes, 0);
  return header;
}

std::string sql_identifier(std::string_view name) {
  std::string quoted = "\"";
  for (const char letter : name) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

}  // namespace holmgang::lab
