export function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

export const floatsOf = (base64: string) => new Float32Array(bytesOf(base64).buffer);

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === "object" && !!value;

/** Leaves `value` as it is, and shares with it whatever did not change, so every tick can be kept whole. */
export function patched(value: unknown, patch: unknown): unknown {
  if (patch === undefined) return value;
  if (!isObject(patch) || Array.isArray(patch)) return patch;
  if ("=" in patch) return patch["="];
  const copy = (Array.isArray(value) ? [...value] : { ...(value as object) }) as Record<string, unknown>;
  for (const key of Object.keys(patch)) copy[key] = patched(copy[key], patch[key]);
  return copy;
}
