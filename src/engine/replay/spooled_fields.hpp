#pragma once

#include <map>
#include <string>

#include "core/bytes.hpp"
#include "engine/replay/spool.hpp"
#include "holmgang/core/container.hpp"

namespace holmgang {

/// Text fields that may be too long for memory, by a path such as "frames.data". The file is the same as if
/// the fields held these bytes, but the fields themselves stay empty.
using SpooledFields = std::map<std::string, Spool>;

void seal(const Format& format, ConstRef content, const SpooledFields& spooled, const ByteSink& file);
/// Fills those of `spooled` that the file has.
void unseal(const Format& format, const ByteSource& file, Ref content, SpooledFields& spooled);

}  // namespace holmgang
