import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  title: string;
  children: ComponentChildren;
  /** Called on Escape. */
  onClose(): void;
}

export function Dialog({ title, children, onClose }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>(".primary")?.focus();
  }, []);
  return (
    <dialog ref={dialog} class="panel" aria-label={title} onClose={onClose}>
      <h2>{title}</h2>
      {children}
    </dialog>
  );
}

type ConfirmProps = Omit<Props, "onClose"> & { action: string; onAnswer(sure: boolean): void };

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
