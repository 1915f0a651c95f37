import type { Pixel } from "./overlay";

export const LEFT_BUTTON = 0;
const DRAG_THRESHOLD = 4;

export interface Gestures {
  drag?(button: number, right: number, down: number): void;
  wheel?(amount: number): void;
  /** A press and release of the left button with no drag between. */
  click?(at: Pixel): void;
  /** Returns whether the key was used. */
  key?(event: KeyboardEvent): boolean;
  /** A key or the left button went down or up. */
  change?(): void;
}

/** Whether a dialog or the focused element has its own use for this key. */
function belongsToFocus({ target, code }: KeyboardEvent): boolean {
  // The focus can slip out of a dialog, as when its button is disabled or Tab goes past the last.
  if (document.querySelector("dialog[open]")) return true;
  if (!(target instanceof HTMLElement) || target === document.body) return false;
  if (target.matches("form *, select, textarea, input:not([type=range], [type=checkbox])"))
    return code !== "Escape";
  if (target.matches("[role=tree], [role=listbox]")) return code === "Tab";
  return ["Tab", "Space", "Enter", "NumpadEnter"].includes(code);
}

/** Keyboard and mouse on a canvas. Keys go by position (`KeyW`), and the left button is the key `Mouse`. */
export class Input {
  pointer?: Pixel;
  private readonly held = new Set<string>();
  private readonly pressed = new Set<string>();

  constructor(
    canvas: HTMLElement,
    private readonly gestures: Gestures,
    signal: AbortSignal,
  ) {
    const options = { signal, passive: false };
    let drag: { button: number; travelled: number } | undefined;

    const move = (event: PointerEvent) => {
      const { left, top } = canvas.getBoundingClientRect();
      const before = this.pointer;
      this.pointer = { x: event.clientX - left, y: event.clientY - top };
      if (!drag || !before) return;
      const [right, down] = [this.pointer.x - before.x, this.pointer.y - before.y];
      drag.travelled += Math.hypot(right, down);
      if (drag.travelled > DRAG_THRESHOLD) gestures.drag?.(drag.button, right, down);
    };
    const press = (event: PointerEvent) => {
      move(event);
      canvas.setPointerCapture(event.pointerId);
      drag = { button: event.button, travelled: 0 };
      if (event.button === LEFT_BUTTON) this.press("Mouse");
    };
    const release = () => {
      const clicked = drag?.button === LEFT_BUTTON && drag.travelled <= DRAG_THRESHOLD;
      if (clicked && this.pointer) gestures.click?.(this.pointer);
      drag = undefined;
      this.release("Mouse");
    };
    const wheel = (event: WheelEvent) => {
      event.preventDefault();
      gestures.wheel?.(event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30));
    };
    const keyDown = (event: KeyboardEvent) => {
      if (event.ctrlKey || event.metaKey || event.altKey || belongsToFocus(event)) return;
      if (!event.repeat) this.press(event.code);
      if (gestures.key?.(event)) event.preventDefault();
    };

    canvas.addEventListener("pointermove", move, options);
    canvas.addEventListener("pointerdown", press, options);
    canvas.addEventListener("pointerup", release, options);
    canvas.addEventListener("pointercancel", release, options);
    canvas.addEventListener("wheel", wheel, options);
    canvas.addEventListener("contextmenu", (event) => event.preventDefault(), options);
    addEventListener("keydown", keyDown, options);
    addEventListener("keyup", (event) => this.release(event.code), options);
    addEventListener("blur", () => this.release(...this.held), options);
  }

  isHeld(...codes: string[]): boolean {
    return codes.some((code) => this.held.has(code));
  }

  /** Since `forgetPresses`, so that a tap between two ticks is not lost. */
  wasPressed(...codes: string[]): boolean {
    return codes.some((code) => this.pressed.has(code));
  }

  forgetPresses(): void {
    this.pressed.clear();
  }

  /** Degrees to the right of straight ahead that W, A, S and D ask for, or the arrows too. */
  steering(withArrows: boolean): number | undefined {
    const held = (key: string, arrow: string) =>
      Number(this.isHeld(key) || (withArrows && this.isHeld(arrow)));
    const forwards = held("KeyW", "ArrowUp") - held("KeyS", "ArrowDown");
    const right = held("KeyD", "ArrowRight") - held("KeyA", "ArrowLeft");
    return forwards || right ? (Math.atan2(right, forwards) * 180) / Math.PI : undefined;
  }

  private press(code: string): void {
    this.held.add(code);
    this.pressed.add(code);
    this.gestures.change?.();
  }

  private release(...codes: string[]): void {
    for (const code of codes) this.held.delete(code);
    this.gestures.change?.();
  }
}
