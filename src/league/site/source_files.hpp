#pragma once

#include "league/league.hpp"

// An upload's files as the page's editor takes and gives them. web/src/league/api.ts has the shapes.
namespace holmgang::league {

/// `SourceFile[]`. A browser keeps a draft of a few megabytes at most, so beyond that files have no text.
Value source_files_of(const Files& files);

/// The same for the parts of the Python SDK that say what an agent of the league's game can see and do.
Value reference_files_of(const League& league);

/// From `SourceFile[]`, with the checks and limits of any upload. Those without text are taken from `base`.
/// Throws InputError.
Files files_from_editor(const Value& sources, const Files& base);

/// `Diagnosis`, which has the line that the upload's error blames.
Value diagnosis_of(const League& league, const Submission& submission);

}  // namespace holmgang::league
