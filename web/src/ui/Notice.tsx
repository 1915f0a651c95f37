import type { ComponentChildren } from "preact";
import { inLeague } from "../api";
import { address } from "../routes";
import { isExported } from "../stream/load";
import { Problem } from "./Problem";

export function Waiting({ text }: { text: string }) {
  return (
    <div class="notice">
      <p role="status">{text}</p>
    </div>
  );
}

export function MainMenu() {
  return isExported ? null : (
    <a class="button" href={inLeague ? "./" : address()}>
      {inLeague ? "Back to the league" : "Main menu"}
    </a>
  );
}

interface FailureProps {
  title: string;
  message: string;
  children?: ComponentChildren;
}

export function Failure({ title, message, children }: FailureProps) {
  return (
    <div class="notice">
      <div class="panel stack">
        <h2>{title}</h2>
        <Problem message={message} />
        {children}
        <div class="row">
          <button type="button" class="primary" onClick={() => location.reload()}>
            Try again
          </button>
          {location.hash.length > 2 && <MainMenu />}
        </div>
      </div>
    </div>
  );
}
