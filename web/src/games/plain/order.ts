import type { Alternative, Parameter, Setting, Settings } from "../../api";
import { clamp, type Vec3 } from "../../maths";
import { titled } from "../../text";
import { membersOf, textOf } from "./reading";

const SCALARS = ["boolean", "integer", "number", "text", "choice"];
/** More would crowd the panel and use up the keys. */
const MOST_BUTTONS = 6;

/** A Vec2 or Vec3 named `at` becomes the numbers `at.x` and so on. */
function flattened(field: Parameter): Parameter[] {
  if (!/^\{x, (y, )?z\}$/.test(field.type)) return [field];
  return (field.type.match(/\w/g) ?? []).map((axis) => ({
    ...field,
    name: `${field.name}.${axis}`,
    type: "number",
    default: membersOf(field.default)[axis],
  }));
}

/** What is not JSON goes as text, for the game to refuse with its reason. */
function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function explained(field: Parameter): Parameter {
  const { help, range, required, type } = field;
  const notes = [help, range?.join(" to "), !SCALARS.includes(type) && "as JSON", required && "required"];
  return { ...field, help: notes.filter(Boolean).join(" · ") };
}

const only = <T>(items: T[]) => (items.length === 1 ? items[0] : undefined);

/** The values of an action's one field, if they are few enough for a button each. */
export function choicesOf({ fields }: Alternative): Setting[] | undefined {
  const choices = only(fields)?.type === "boolean" ? [true, false] : only(fields)?.choices;
  return choices && choices.length <= MOST_BUTTONS ? choices : undefined;
}

/** One of a game's actions or queries, with the form that a person fills in for it. */
export class Order {
  readonly title: string;
  readonly fields: Parameter[];
  /** What the names of its one place's coordinates start with: "" or "at.". */
  readonly place?: string;
  /** Its one field that takes any bearing, if it has no place. */
  readonly bearing?: Parameter;
  settings: Settings = {};
  open = false;
  answer?: string;

  /** `key` is a digit or a capital letter. `choice` fixes its one field, which leaves no form. */
  constructor(
    readonly tag: "do" | "ask",
    readonly declared: Alternative,
    readonly key?: string,
    readonly choice?: Setting,
  ) {
    const chosen = choice === undefined ? "" : `: ${textOf(choice)}`;
    this.title = titled(declared.name) + chosen + (tag === "ask" ? "?" : "");
    this.fields = chosen ? [] : declared.fields.flatMap(flattened).map(explained);
    const reals = this.fields.filter(({ type }) => type === "number").map(({ name }) => name);
    const prefixes = reals.filter((name) => /(^|\.)x$/.test(name)).map((name) => name.slice(0, -1));
    this.place = only(prefixes.filter((prefix) => reals.includes(`${prefix}z`)));
    const bearings = this.fields.filter(
      ({ unit, range }) => unit === "degrees" && (!range || range[1] - range[0] >= 359),
    );
    this.bearing = this.place === undefined ? only(bearings) : undefined;
  }

  /** Opens the form. An empty required field gets its first choice, or its number nearest to 0. */
  show(): void {
    this.open = true;
    for (const { name, type, choices, range } of this.fields.filter(({ required }) => required)) {
      if (choices) this.settings[name] ??= choices[0];
      if (type === "integer" || type === "number") this.settings[name] ??= range ? clamp(0, ...range) : 0;
    }
  }

  /** Its JSON, from the form and whichever of `point` and `course` it takes. Undefined if a required field is empty. */
  filled(point?: Vec3, course?: number): Record<string, unknown> | undefined {
    const { place, bearing } = this;
    const values = { ...this.settings };
    if (point && place !== undefined)
      for (const axis of ["x", "y", "z"] as const) values[place + axis] = point[axis];
    if (bearing && course !== undefined) {
      const [low, high] = bearing.range ?? [-180, 180];
      const whole = bearing.type === "integer" ? Math.round(course) : course;
      values[bearing.name] = Math.min(high, low + ((((whole - low) % 360) + 360) % 360));
    }
    const json: Record<string, unknown> = { [this.tag]: this.declared.name };
    if (this.choice !== undefined) json[this.declared.fields[0].name] = this.choice;
    for (const { name, type, required } of this.fields) {
      const given = values[name] ?? (required && type === "boolean" ? false : undefined);
      if (given === undefined && required) return undefined;
      if (given === undefined) continue;
      const [outer, axis] = name.split(".");
      const value = SCALARS.includes(type) ? given : parsed(String(given));
      json[outer] = axis ? { ...membersOf(json[outer]), [axis]: value } : value;
    }
    return json;
  }
}
