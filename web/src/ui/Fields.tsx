// Forms built from the declarations of parameters.
import { useId } from "preact/hooks";
import type { Parameter, Setting, Settings } from "../api";
import { titled } from "../text";
import { IconButton } from "./Icon";

/** A wider range makes a slider too coarse to use. */
const WIDEST_SLIDER = 10_000;

interface FieldProps {
  parameter: Parameter;
  value: unknown;
  slider?: boolean;
  /** Undefined asks for the default. */
  onChange(value?: Setting): void;
}

function Entry({ id, parameter, value, onChange }: FieldProps & { id: string }) {
  const { type, choices, range } = parameter;
  if (type === "boolean") {
    return (
      <input id={id} type="checkbox" checked={!!value} onChange={(e) => onChange(e.currentTarget.checked)} />
    );
  }
  if (choices) {
    return (
      <select id={id} value={String(value)} onChange={(e) => onChange(e.currentTarget.value)}>
        {choices.map((choice) => (
          <option key={choice}>{choice}</option>
        ))}
      </select>
    );
  }
  const text = typeof value === "object" && value ? JSON.stringify(value) : String(value ?? "");
  const commit = (typed: string, parse: (typed: string) => Setting) =>
    onChange(typed ? parse(typed) : undefined);
  if (type !== "integer" && type !== "number") {
    return (
      <input
        id={id}
        type="text"
        ref={showing(text)}
        onChange={(e) => commit(e.currentTarget.value, String)}
      />
    );
  }
  return (
    <input
      id={id}
      type="number"
      min={range?.[0]}
      max={range?.[1]}
      step={type === "integer" ? 1 : "any"}
      ref={showing(text)}
      onChange={(e) => commit(e.currentTarget.value, Number)}
    />
  );
}

/** Sets an input's text, unless the user is typing in it. */
const showing = (text: string) => (input: HTMLInputElement | null) => {
  if (input && input !== document.activeElement) input.value = text;
};

function Field(props: FieldProps) {
  const { parameter, value, slider, onChange } = props;
  const { name, unit, help, range, type } = parameter;
  const id = useId();
  const span = range ? range[1] - range[0] : Infinity;
  return (
    <div class={type === "list" ? "field wide" : "field"}>
      <label for={id}>
        {titled(name)}
        {unit && <small> ({unit})</small>}
      </label>
      {slider && range && span <= WIDEST_SLIDER && (
        <input
          type="range"
          aria-hidden="true"
          tabIndex={-1}
          min={range[0]}
          max={range[1]}
          step={type === "integer" ? 1 : 10 ** Math.floor(Math.log10(span / 50))}
          value={Number(value)}
          onInput={(e) => onChange(e.currentTarget.valueAsNumber)}
        />
      )}
      <Entry id={id} {...props} />
      <small class="help">{help}</small>
    </div>
  );
}

interface Props {
  parameters: Parameter[];
  /** Only those that the user has set. */
  settings: Settings;
  /** Shown in place of the declared defaults. */
  defaults?: Record<string, unknown>;
  sliders?: boolean;
  onChange(settings: Settings): void;
}

export function Fields({ parameters, settings, defaults, sliders, onChange }: Props) {
  const set = (name: string, value?: Setting) => {
    const { [name]: _, ...rest } = settings;
    onChange(value === undefined ? rest : { ...rest, [name]: value });
  };
  return (
    <div class="fields">
      {parameters.map((parameter) => (
        <Field
          key={parameter.name}
          parameter={parameter}
          value={settings[parameter.name] ?? defaults?.[parameter.name] ?? parameter.default}
          slider={sliders}
          onChange={(value) => set(parameter.name, value)}
        />
      ))}
    </div>
  );
}

export const randomSeed = () => Math.floor(Math.random() * 100_000);

export function SeedField({ seed, onChange }: { seed: number | null; onChange(seed: number | null): void }) {
  return (
    <div class="row">
      <input
        type="number"
        aria-label="Seed"
        placeholder="Random"
        min={0}
        max={Number.MAX_SAFE_INTEGER}
        value={seed ?? ""}
        onInput={({ currentTarget: { value } }) => onChange(value ? Number(value) : null)}
      />
      <IconButton icon="dice" label="Draw a seed" onClick={() => onChange(randomSeed())} />
    </div>
  );
}
