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

void SiteEvent::fields(Fields& f) {
  f.tag("type", "site", "A zone was captured, or a team began or ceased to hold a site of orders");
  f("site", site);
  f("owner", owner);
}

void FlagEvent::fields(Fields& f) {
  f.tag("type", "flag", "A flag changed hands");
  f("team", team).help("Whose flag it is");
  f("change", change);
  f("seat", seat).help("None if it returned by itself");
  f("position", position);
}

void CaptainEvent::fields(Fields& f) {
  f.tag("type", "captain", "A player became its team's captain");
  f("seat", seat);
}

void TargetsEvent::fields(Fields& f) {
  f.tag("type", "targets", "In orders, the sites that score for a team were drawn anew");
  f("team", team);
  f("sites", sites);
}

void DenialEvent::fields(Fields& f) {
  f.tag("type", "denial", "A captain denied a site for the rest of the round");
  f("seat", seat);
  f("site", site);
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
  f.added("captain", captain);
  f.added("carries_flag", carries_flag);
  f.added("shielded", shielded);
  f.added("sees_sites", sees_sites);
  f.added("sees_flags", sees_flags);
}

void Frame::fields(Fields& f) {
  f("players", players).rounded_to(100);
  f("grenades", grenades).rounded_to(100);
  f("noises", noises).rounded_to(10);
  f.added("sites", sites).rounded_to(100);
  f.added("flags", flags).rounded_to(100);
  f.added("targets", targets);
}

void Scenery::fields(Fields& f) {
  f.added("sites", sites);
  f.added("bases", bases);
}

}  // namespace holmgang::paintbol
