// What belongs to one private link. It lasts as long as the tab, so the next person at this computer finds none of it.

const PREFIX = `holmgang.league ${location.pathname.replace(/[^/]*$/, "")} `;
const KEYS = ["token", "draft"] as const;
type Key = (typeof KEYS)[number];

/** Stands in for the storage where a browser refuses that, or it is full. */
const unsaved = new Map<Key, string>();

export function kept(key: Key): string | null {
  try {
    return unsaved.get(key) ?? sessionStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/** Null removes it. Says whether it will survive a reload. */
export function keep(key: Key, value: string | null): boolean {
  unsaved.delete(key);
  try {
    sessionStorage.removeItem(PREFIX + key);
    if (value !== null) sessionStorage.setItem(PREFIX + key, value);
    return true;
  } catch {
    if (value !== null) unsaved.set(key, value);
    return false;
  }
}

export function signOut(): void {
  for (const key of KEYS) keep(key, null);
}

/** Takes the token of a link, `URL/#TOKEN`, out of the address bar. Says whether there was one. */
export function signIn(): boolean {
  const token = location.hash.match(/^#([\w-]+)/)?.[1];
  if (!token) return false;
  if (token !== kept("token")) signOut();
  if (keep("token", token)) history.replaceState(null, "", "#/");
  return true;
}

export function credentials(): Record<string, string> {
  const token = kept("token");
  return token ? { Authorization: `Bearer ${token}` } : {};
}
