#include "rules/log.hpp"

namespace holmgang::tanks {

void SpawnEvent::fields(Fields& f) {
  f.tag("type", "spawn", "The enemy base sent out a tank");
  f("seat", seat);
  f("level", level);
  f("position", position);
}

void ShotEvent::fields(Fields& f) {
  f.tag("type", "shot", "A tank fired a shell or launched a missile");
  f("seat", seat);
  f("weapon", weapon);
  f("position", position);
}

void HitEvent::fields(Fields& f) {
  f.tag("type", "hit", "A shell or missile hit a tank");
  f("seat", seat);
  f("victim", victim);
  f("weapon", weapon);
  f("damage", damage);
  f("position", position);
}

void BurstEvent::fields(Fields& f) {
  f.tag("type", "burst", "A shell or missile ended without hitting a tank");
  f("seat", seat);
  f("weapon", weapon);
  f("position", position);
}

void KillEvent::fields(Fields& f) {
  f.tag("type", "kill", "A tank was destroyed");
  f("seat", seat);
  f("victim", victim);
  f("gold", gold);
  f("position", position);
}

void TankFrame::fields(Fields& f) {
  seen.fields(f);
  f("pitch", pitch);
  f("roll", roll);
  f("gun_pitch", gun_pitch);
  f("sighted", sighted);
  f("reload", reload);
  f("kills", kills);
  f("gold", gold);
  f("score", score);
  f("path", path);
}

void MissileFrame::fields(Fields& f) {
  seen.fields(f);
  f("controls", controls);
  f("curve", curve);
}

void Frame::fields(Fields& f) {
  f("players", players).rounded_to(100);
  f("shells", shells).rounded_to(100);
  f("missiles", missiles).rounded_to(100);
  f("experience", experience);
}

void Build::fields(Fields& f) {
  f("model", model);
  f("health", health);
  f("speed", speed);
  f("reload", reload);
  f("repair", repair);
  f("repair_time", repair_time);
}

void Scenery::fields(Fields& f) {
  f("bases", bases);
  f("builds", builds);
}

}  // namespace holmgang::tanks
