#pragma once

#include "rules/game.hpp"

namespace holmgang::paintbol {

Eye eye_of(const Avatar& player, const Rules& rules);

/// It crouches still beside an object, and has not attacked since the last turn.
bool is_concealed(const Avatar& player, const Setup& setup);

/// Whether `target` is playing, stands in the eye's sector, and any of five rays reaches its body.
bool in_sight(const State& state, const Setup& setup, const Eye& eye, Seat viewer, Seat target);

/// The same for the viewer's own eye. At a turn it reuses what `record_sightings` found.
bool sees(const State& state, const Setup& setup, Seat viewer, Seat target);

/// Notes who sees whom now. Stealth is judged by these notes.
void record_sightings(State& state, const Setup& setup);

bool sees_grenade_at(const State& state, const Setup& setup, Seat viewer, Vec3 position);
void grenades_in_sight(const State& state, const Setup& setup, Seat viewer, std::vector<SeenGrenade>& seen);

}  // namespace holmgang::paintbol
