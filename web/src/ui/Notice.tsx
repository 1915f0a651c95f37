import { address } from "../routes";
import { isExported } from "../stream/load";

export function Problem({ message }: { message?: string }) {
  return message ? (
    <p class="problem" role="alert">
      {message}
    </p>
  ) : null;
}

export function Waiting({ text }: { text: string }) {
  return (
    <div class="notice">
      <p role="status">{text}</p>
    </div>
  );
}

export function Failure({ title, message }: { title: string; message: string }) {
  return (
    <div class="notice">
      <div class="panel stack">
        <h2>{title}</h2>
        <Problem message={message} />
        <div class="row">
          <button type="button" class="primary" onClick={() => location.reload()}>
            Try again
          </button>
          {!isExported && location.hash.length > 2 && (
            <a class="button" href={address()}>
              Main menu
            </a>
          )}
        </div>
      </div>
    </div>
  );
}
