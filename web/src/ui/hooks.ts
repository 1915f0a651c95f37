import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../text";

export interface Loaded<T> {
  /** The latest that loaded. It stays while the next is on its way, and if that fails. */
  value?: T;
  error?: string;
  busy: boolean;
}

/** Loads again when `inputs` change, and drops replies that have been overtaken. */
export function useLoaded<T>(load: () => Promise<T>, inputs: unknown[]): Loaded<T> {
  const [state, setState] = useState<Loaded<T>>({ busy: true });
  useLayoutEffect(() => {
    let wanted = true;
    setState(({ value }) => ({ value, busy: true }));
    load().then(
      (value) => wanted && setState({ value, busy: false }),
      (error) => wanted && setState(({ value }) => ({ value, error: messageOf(error), busy: false })),
    );
    return () => {
      wanted = false;
    };
  }, inputs);
  return state;
}

export function useRedraw(): () => void {
  const [, setCount] = useState(0);
  return () => setCount((count) => count + 1);
}

/** Makes something that lives in the element given the ref `host`, for as long as the component does. */
export function useHosted<T extends { dispose(): void }>(make: (host: HTMLElement) => T) {
  const host = useRef<HTMLDivElement>(null);
  const [state, setState] = useState<{ guest?: T; error?: string }>({});
  useLayoutEffect(() => {
    try {
      const guest = make(host.current as HTMLElement);
      setState({ guest });
      return () => guest.dispose();
    } catch (error) {
      setState({ error: messageOf(error) });
      return undefined;
    }
  }, []);
  return { host, ...state };
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = title ? `${title} · Holmgang` : "Holmgang";
  }, [title]);
}
