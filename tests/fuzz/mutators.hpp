#pragma once

#include "target.hpp"

// Changes that keep an input's outer form, so that it gets past the first checks.
namespace holmgang::fuzz {

/// Changes one value of a stored file, or of a file or track within it, and seals it with a good checksum.
void mutate_sealed(std::string& file, Mutation& mutation);

/// Mostly replaces one value. Text that is not JSON has its bytes changed.
void mutate_json(std::string& text, Mutation& mutation);

/// Often replaces a number by an awkward one, or repeats or drops a line.
void mutate_text(std::string& text, Mutation& mutation);

/// The name of a stored file's format. Throws InputError if it has no header.
std::string_view format_name(std::string_view file);

}  // namespace holmgang::fuzz
