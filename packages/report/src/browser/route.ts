import { useEffect, useState } from "preact/hooks";
import type { Query } from "../view-data.ts";

/** All that says what is on the screen. It is kept after the `#`, so every view has a link. */
export type Route = Query &
  Partial<Record<"run" | "tab" | "episode" | "against" | "baseEpisode", string>>;

export function linkTo(route: Route): string {
  const given = Object.entries(route).filter((entry): entry is [string, string] =>
    Boolean(entry[1]),
  );
  return `#${new URLSearchParams(given.sort())}`;
}

export const currentRoute = (): Route =>
  Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  useEffect(() => {
    const follow = () => setRoute(currentRoute());
    addEventListener("hashchange", follow);
    follow();
    return () => removeEventListener("hashchange", follow);
  }, []);
  return route;
}

/** Changes the view with no new step in the history, and before the next key that is typed. */
export function adjust(route: Route): void {
  location.replace(linkTo(route));
  dispatchEvent(new Event("hashchange"));
}
