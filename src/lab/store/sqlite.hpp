#pragma once

#include <concepts>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

struct sqlite3;
struct sqlite3_stmt;

// The little of SQLite that the store needs. Failures name the file: a damaged or foreign one throws
// InputError, and a full disk or the like std::runtime_error.
namespace holmgang::lab {

struct Blob {
  std::string_view bytes;
};

class Connection {
 public:
  enum class Access : std::uint8_t {
    read,
    write,
    read_unchanging  ///< Without locks or side files, for a file that nobody can be writing.
  };

  /// The file must exist.
  Connection(std::filesystem::path path, Access access);

  const std::filesystem::path& path() const { return path_; }
  sqlite3* handle() const { return handle_.get(); }

  void execute(const std::string& statements) const;
  /// Says whether it worked.
  bool attempt(const char* statements) const noexcept;
  /// Says whether it worked, or else another program kept its lock for half a second. Other failures throw.
  bool execute_unless_busy(const char* statements) const;
  /// Ends the transaction, if there is one.
  void roll_back() const noexcept;
  /// Throws for the last failure.
  [[noreturn]] void fail() const;

 private:
  std::filesystem::path path_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
};

class Statement {
 public:
  Statement(const Connection& connection, const std::string& sql);

  /// Starts afresh with these parameters.
  template <class... Parameters>
  Statement& with(const Parameters&... parameters) {
    restart();
    (bind(parameters), ...);
    return *this;
  }
  /// Each sets the next parameter.
  template <std::integral T>
  void bind(T number) {
    bind_integer(static_cast<std::int64_t>(number));
  }
  void bind(double number);
  void bind(std::string_view text);
  void bind(Blob blob);
  void bind(std::nullptr_t);

  /// Moves to the next row, if there is one.
  bool next();
  /// Runs to the end.
  void run();
  /// The first column of the only row; zero if there is none.
  std::int64_t only_integer();

  // Each reads the row's next column. NULL is zero or empty.
  std::int64_t integer();
  int small_integer() { return static_cast<int>(integer()); }
  double real();
  std::string text();

 private:
  void restart();
  void bind_integer(std::int64_t number);
  void check(int status) const;

  const Connection* connection_;
  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> handle_;
  int parameter_ = 0;
  int column_ = 0;
};

/// The first 100 bytes of any file, or zeros where it has none. Every look at a file that may be an open
/// database must be this one, because closing a descriptor of one's own drops all the locks that SQLite holds
/// on it.
std::string database_header(const std::filesystem::path& path);

/// Any text as the name of a column.
std::string sql_identifier(std::string_view name);

}  // namespace holmgang::lab
