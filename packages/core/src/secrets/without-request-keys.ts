import type { JsonObject } from "../json.ts";
import { dataWithoutSecrets } from "./without-secrets.ts";

const KEY_NAME =
  /(api|access|auth|bearer|session)[-_]?(key|token)|secret|password|authorization|credential|^(key|token)$/i;
const KEY_VALUE = /^(Bearer |sk-|hf_)/;

/** Settings that are safe to store and show. A key in a model's `extraBody` goes, however short. */
export function withoutRequestKeys(settings: object): JsonObject {
  const blank = (name: string, value: unknown) =>
    typeof value === "string" && (KEY_NAME.test(name) || KEY_VALUE.test(value)) ? "[key]" : value;
  return dataWithoutSecrets(
    JSON.parse(JSON.stringify(settings), (name, value) =>
      name === "extraBody" ? JSON.parse(JSON.stringify(value, blank)) : value,
    ),
  );
}
