import { titled } from "../text";

interface Props<T> {
  label: string;
  options: readonly T[];
  value: T | undefined;
  nameOf?(option: T): string;
  onPick(option: NoInfer<T>): void;
}

/** A row of buttons, of which one is down. */
export function Choice<T extends string | number>({ label, options, value, nameOf, onPick }: Props<T>) {
  return (
    <fieldset class="choice" aria-label={label}>
      {options.map((option) => (
        <button type="button" key={option} aria-pressed={option === value} onClick={() => onPick(option)}>
          {nameOf?.(option) ?? titled(String(option))}
        </button>
      ))}
    </fieldset>
  );
}
