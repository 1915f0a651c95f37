import { Confirm } from "holmgang";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

export function Gold({ amount }: { amount: number }) {
  return <span class="coins">{`${amount.toLocaleString("en")} gold`}</span>;
}

interface SureProps {
  label: string;
  question: string;
  children: ComponentChildren;
  disabled?: boolean;
  onSure(): void;
}

/** A button for what cannot be undone. Its children explain the question. */
export function SureButton({ label, question, children, disabled, onSure }: SureProps) {
  const [asking, setAsking] = useState(false);
  const answer = (sure: boolean) => {
    setAsking(false);
    if (sure) onSure();
  };
  return (
    <>
      <button type="button" disabled={disabled} onClick={() => setAsking(true)}>
        {label}
      </button>
      {asking && (
        <Confirm title={question} action={label} onAnswer={answer}>
          {children}
        </Confirm>
      )}
    </>
  );
}
