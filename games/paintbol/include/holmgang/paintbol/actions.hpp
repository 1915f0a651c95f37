#pragma once

#include <variant>
#include <vector>

#include "holmgang/paintbol/senses.hpp"

// One tick takes at most one order from each of four groups. `describe paintbol` explains each field.
namespace holmgang::paintbol {

// A move or stance.

struct MoveTo {
  float x = 0, z = 0;
  Pace mode = Pace::walk;
  void fields(Fields& f);
};
struct Stop {
  static void fields(Fields& f);
};
struct Crouch {
  static void fields(Fields& f);
};
struct Stand {
  static void fields(Fields& f);
};

// An aim.

struct Look {
  float direction = 0;
  void fields(Fields& f);
};
struct Aim {
  Seat target = 0;
  BodyPart part = BodyPart::chest;
  void fields(Fields& f);
};
struct StopAiming {
  static void fields(Fields& f);
};

// An attack.

struct Shoot {
  float error = 0;
  void fields(Fields& f);
};
struct Melee {
  static void fields(Fields& f);
};
struct ThrowGrenade {
  float direction = 0, angle = 0, force = 0;
  void fields(Fields& f);
};

// Command. These take the place of an attack.

struct Deny {
  int site = 0;
  void fields(Fields& f);
};
struct TakeCommand {
  static void fields(Fields& f);
};

// A message.

struct Communicate {
  float range = 0;
  std::vector<Item> information;
  std::vector<int> symbols;
  void fields(Fields& f);
};

using Action = std::variant<MoveTo, Stop, Crouch, Stand, Look, Aim, StopAiming, Shoot, Melee, ThrowGrenade,
                            Communicate, TakeCommand, Deny>;

}  // namespace holmgang::paintbol
