import { type ComponentChildren, createContext } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";
import { useGuard } from "./guard";

interface Props {
  title: string;
  children: ComponentChildren;
  /** It appears by itself, so the keys and clicks of play must not operate it. A match's ending always does. */
  unasked?: boolean;
  /** Called on Escape. */
  onClose(): void;
}

/** How a screen learns of the dialogs in it. A dialog calls `count` on opening, and what that returns on closing. */
export const DialogHost = createContext<{ unasked?: boolean; count?(): () => void }>({});

export function Dialog({ title, children, unasked, onClose }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const host = useContext(DialogHost);
  const guarded = useGuard(!!(unasked ?? host.unasked));
  const primary = () => dialog.current?.querySelector<HTMLElement>(".primary");
  useLayoutEffect(() => {
    dialog.current?.showModal();
    // With no button in focus, Space does nothing however long it is tapped.
    (guarded ? dialog.current : primary())?.focus();
    return host.count?.();
  }, []);
  const onKeyDown = (event: KeyboardEvent) => {
    const { key, repeat, target } = event;
    // A key that is still held has had its effect.
    if (repeat && (key === "Escape" || (key === "Enter" && !(target instanceof HTMLTextAreaElement))))
      event.preventDefault();
    if (target !== dialog.current || event.defaultPrevented) return;
    if (key === " " || key === "Enter") event.preventDefault();
    if (key === "Enter") primary()?.click();
  };
  return (
    <dialog
      ref={dialog}
      class={guarded ? "panel guarded" : "panel"}
      tabIndex={-1}
      aria-label={title}
      onKeyDown={onKeyDown}
      onClose={onClose}
    >
      <h2>{title}</h2>
      {children}
    </dialog>
  );
}

type ConfirmProps = Omit<Props, "onClose" | "unasked"> & { action: string; onAnswer(sure: boolean): void };

/** Asks before what cannot be undone. `action` labels the button that does it. */
export function Confirm({ title, action, children, onAnswer }: ConfirmProps) {
  return (
    <Dialog title={title} onClose={() => onAnswer(false)}>
      <p>{children}</p>
      <div class="row">
        <button type="button" onClick={() => onAnswer(true)}>
          {action}
        </button>
        <button type="button" class="primary" onClick={() => onAnswer(false)}>
          Keep it
        </button>
      </div>
    </Dialog>
  );
}
