#include "bots/commander/commander.hpp"

// The ranges are what a saved memory is held to.
namespace holmgang::paintbol::commander {

void Parameters::fields(Fields& f) {
  Handicap::fields(f);
  f("talk", talk)
      .help("Whether it speaks. A silent team keeps to conventions, and in orders follows its captain");
  f("lie", lie).help("Whether it shouts false orders in orders, and lures the enemy's eyes in a deathmatch");
  f("succession", succession).help("Whether another player takes command while the captain is out");
  f("teamwork", teamwork).help("Whether players share out roles and sites, gather and escort");
  f("terrain", terrain).help("Whether it takes cover, chooses posts and flanks, and lobs over hills");
}

void Contact::fields(Fields& f) {
  f("player", player);
  f("time", time);
  f("still_for", still_for);
  f("shelled", shelled);
  f("site", site).range(0, 99);
  f("bound_since", bound_since);
}

void KnownSite::fields(Fields& f) {
  f("owner", owner);
  f("worth", worth);
  f("time", time);
  f("shelled", shelled);
  f("left", left);
  f("denied", denied);
}

void Mark::fields(Fields& f) {
  f("position", position);
  f("time", time);
}

void Life::fields(Fields& f) {
  f("start", start);
  f("goal", goal);
  f("unseen_spot", unseen_spot);
  f("unseen_facing", unseen_facing);
  f("firing_spot", firing_spot);
  f("attacked", attacked).range(0, 99);
  f("roaming_to", roaming_to);
  f("post", post);
  f("noise", noise);
  f("grenades", grenades);
  f("thrown", thrown);
  f("waiting_since", waiting_since);
  f("turns_heeding", turns_heeding);
  f("pushing", pushing);
  f("reflexes", reflexes);
}

void Round::fields(Fields& f) {
  f("number", number);
  f("ordered", ordered);
  f("commands", commands);
  f("odds", odds);
  f("overheard", overheard).range(0, order_sites * order_sites - 1);
  f("confirmed", confirmed).range(0, order_sites - 1);
  f("decoy", decoy).range(0, order_sites - 1);
  f("raid", raid).range(0, order_sites - 1);
}

void Memory::fields(Fields& f) {
  f("players", players).range(-largest_memory, largest_memory);
  f("sites", sites).range(-largest_memory, largest_memory);
  f("detours", detours).range(0, largest_memory);
  f("flags", flags).range(-largest_memory, largest_memory);
  f("life", life).range(-largest_memory, largest_memory);
  f("round", round).range(-largest_memory, largest_memory);
  f("site", site).range(0, 99);
  f("captain", captain).range(0, 99);
  f("vacant_since", vacant_since);
  f("ordered_until", ordered_until);
  f("last_report", last_report);
  f("last_contact", last_contact);
  f("trust", trust).range(-largest_memory, largest_memory);
}

}  // namespace holmgang::paintbol::commander
