import { formatPoint } from "../world/geo.ts";

const COORDINATES = /^(-?\d+\.?\d*) ?, ?(-?\d+\.?\d*)$/;
/** Case matters in an airport's code, in an id, in a search operator and in an ISO time. */
const KEEPS_CASE = /^[A-Z]{3}$|[(:, ] ?[A-Z]{3}[)-]|, ?[A-Z]{3}$| (AND|OR|NOT) |\d[Tt]\d/;

const ALREADY_NORMAL = /^[a-z_:]*$|^\d{4}-\d\d-\d\d$/;

function normalText(written: string): string {
  if (ALREADY_NORMAL.test(written)) return written;
  const isTidy = /^[!-~]+( [!-~]+)*$/.test(written);
  const text = isTidy ? written : written.normalize("NFKC").replace(/\s+/g, " ").trim();
  const [, lat, lon] = COORDINATES.exec(text) ?? [];
  if (lat !== undefined) return formatPoint({ lat: Number(lat), lon: Number(lon) });
  return KEEPS_CASE.test(text) ? text : text.toLowerCase();
}

/**
 * Arguments without their differences of spacing, case, width and digits under a metre. The tool
 * runs on these too, so that a result never depends on which spelling came first.
 */
export function normalise<T extends object>(input: T): T {
  const normal = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(normal);
    return typeof value === "string" ? normalText(value) : value;
  };
  const copy = { ...input };
  for (const name in copy) Reflect.set(copy, name, normal(copy[name]));
  return copy;
}
