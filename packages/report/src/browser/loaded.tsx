import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { returnToPlace } from "./places.ts";
import { Unreachable } from "./sources.ts";

const POLL_MS = 2_000;

interface Props<Value> {
  /** The value is loaded again when this changes. The old one stays on screen meanwhile. */
  cause: string;
  load(): Promise<Value>;
  /** Whether to keep loading it. */
  follows?(value: Value): boolean;
  children(value: Value): ComponentChildren;
}

/** Shows something that has to be asked for, or why it could not be had. */
export function Loaded<Value>({ cause, load, follows, children }: Props<Value>) {
  const [{ value, error }, setState] = useState<{ value?: Value; error?: string }>({});
  useEffect(() => {
    let [wanted, timer] = [true, 0];
    const ask = () =>
      load().then(
        (answer) => {
          if (!wanted) return;
          setState({ value: answer });
          if (follows?.(answer)) timer = setTimeout(ask, POLL_MS);
        },
        (thrown: Error) => {
          if (!wanted) return;
          const mayPass = thrown instanceof Unreachable;
          setState((old) => ({ value: mayPass ? old.value : undefined, error: thrown.message }));
          if (mayPass) timer = setTimeout(ask, POLL_MS);
        },
      );
    ask();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [cause]);
  useEffect(returnToPlace, [value]);
  return (
    <>
      {error !== undefined && (
        <p class="callout fail" role="alert">
          {error}
        </p>
      )}
      {value !== undefined ? children(value) : error === undefined && <p class="faint">Loading…</p>}
    </>
  );
}
