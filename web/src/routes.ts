// Screens are addressed by the URL's fragment, so that reloading and the Back button work.

export interface Route {
  screen: string;
  name: string;
  query: URLSearchParams;
}

export type Query = Record<string, string | number | undefined>;

export function currentRoute(): Route {
  const [path, query] = location.hash.replace(/^#\/?/, "").split("?");
  const [screen, name = ""] = path.split("/");
  try {
    return { screen, name: decodeURIComponent(name), query: new URLSearchParams(query) };
  } catch {
    return { screen, name, query: new URLSearchParams(query) };
  }
}

export function address(screen = "", name: string | number = "", query: Query = {}): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  const search = new URLSearchParams(given.map(([key, value]) => [key, String(value)])).toString();
  return `#/${screen}${name === "" ? "" : `/${encodeURIComponent(name)}`}${search && `?${search}`}`;
}

export function numberIn(query: URLSearchParams, key: string): number | undefined {
  const value = Number.parseFloat(query.get(key) ?? "");
  return Number.isFinite(value) ? value : undefined;
}
