import { isJsonObject } from "detour/core";

function writer(order: (keys: string[]) => string[]) {
  return (task: unknown) =>
    JSON.stringify(task, (_, value) =>
      isJsonObject(value)
        ? Object.fromEntries(order(Object.keys(value)).map((key) => [key, value[key]]))
        : value,
    );
}

// JSON as another program might write it, with the keys of every object in a new order.
export const withSortedKeys = writer((keys) => keys.toSorted());
export const withReversedKeys = writer((keys) => keys.toReversed());
