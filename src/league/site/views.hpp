#pragma once

#include "league/play/referee.hpp"

// The league's records as the types of web/src/league/api.ts. Each holds only what its readers may see.
namespace holmgang::league {

/// `Board`, for anyone.
Value board_view(const League& league);
/// `Roll`, for the teacher.
Value roll_view(const League& league, const Referee& referee);

// These are for the entrant and the teacher.

Value upload_view(const Submission& submission);
Value entrant_view(const League& league, const Referee& referee, const Entry& entry);
Value match_view(const MatchSummary& match, EntrantId entrant, Reader reader);

/// With aliases, only the teacher gets the real one.
const std::string& name_for(Reader reader, const Side& side);

}  // namespace holmgang::league
