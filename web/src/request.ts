/** `status` is 0 when the server did not answer. */
export class RequestError extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

interface Manner {
  headers?: Record<string, string>;
  /** Said if the server does not answer. */
  silence: string;
  /** Added if it does not take the token. */
  refusal?: string;
}

/** With a body, which is bytes or else becomes JSON, it is a POST. A failure's message is fit to show. */
export async function send(
  url: URL | string,
  body: object | undefined,
  { headers, silence, refusal }: Manner,
) {
  const isFile = body instanceof ArrayBuffer;
  const options = body && {
    method: "POST",
    headers: { ...headers, "Content-Type": isFile ? "application/octet-stream" : "application/json" },
    body: isFile ? body : JSON.stringify(body),
  };
  const response = await fetch(url, options ?? { headers }).catch(() => {
    throw new RequestError(silence, 0);
  });
  if (response.ok) return response;
  const failure = await response.json().catch(() => ({}));
  const lines = [failure.error ?? `The server answered with status ${response.status}.`, failure.details];
  if ([401, 403].includes(response.status)) lines.push(refusal);
  throw new RequestError(lines.flat().filter(Boolean).join("\n"), response.status);
}

/** Has the browser save a reply as a file. */
export async function saveAs(name: string, response: Response): Promise<void> {
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
