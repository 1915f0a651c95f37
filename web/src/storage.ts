// Preferences. A browser may refuse to keep them, as in a file opened from disk; then they are not kept.

export function recall(key: string): string | null {
  try {
    return localStorage.getItem(`holmgang.${key}`);
  } catch {
    return null;
  }
}

export function remember(key: string, value: string): void {
  try {
    localStorage.setItem(`holmgang.${key}`, value);
  } catch {
    // The default applies next time.
  }
}
