#include "rules/log.hpp"

namespace holmgang::paintbol {

void HitEvent::fields(Fields& f) {
  f.tag("type", "hit", "A player was hit");
  f("attacker", attacker);
  f("victim", victim);
  f("attack", attack);
  f("stealth", stealth);
  f("headshot", headshot);
  f("enemies_hit", enemies_hit).help("By the same attack");
  f("points", points);
}

void ShotEvent::fields(Fields& f) {
  f.tag("type", "shot", "A shot, from the shooter to where it ended");
  f("seat", seat);
  f("from", from);
  f("to", to);
}

void MeleeEvent::fields(Fields& f) {
  f.tag("type", "melee", "A player struck, whether it hit or not");
  f("seat", seat);
}

void BurstEvent::fields(Fields& f) {
  f.tag("type", "burst", "A grenade burst");
  f("position", position);
}

void MessageEvent::fields(Fields& f) {
  f.tag("type", "message", "A player spoke");
  f("speaker", speaker);
  f("range", range);
  f("items", items);
  f("symbols", symbols);
  f("hearers", hearers).help("Those who got the content");
}

void StatusEvent::fields(Fields& f) {
  f.tag("type", "status", "A player was disabled, reappeared or went out");
  f("seat", seat);
  f("status", status);
  f("lives", lives);
  f("position", position);
}

void PlayerFrame::fields(Fields& f) {
  f("seat", seat);
  f("position", position);
  f("facing", facing).rounded_to(1);
  f("status", status);
  f("stance", stance);
  f("action", action);
  f("lives", lives);
  f("grenades", grenades);
  f("score", score);
  f("aim_target", aim_target);
  f("destination", destination);
  f("path", path).rounded_to(10);
  f("sees", sees);
  f("sees_grenades", sees_grenades);
  f("hears", hears).rounded_to(1);
}

void Frame::fields(Fields& f) {
  f("players", players).rounded_to(100);
  f("grenades", grenades).rounded_to(100);
  f("noises", noises).rounded_to(10);
}

}  // namespace holmgang::paintbol
