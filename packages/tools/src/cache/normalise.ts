const COORDINATES = /^(-?\d+\.?\d*) ?, ?(-?\d+\.?\d*)$/;
/** Case matters in an airport's code, in an id and in an ISO time. */
const KEEPS_CASE = /\b[A-Z]{3}\b|\d[Tt]\d/;

function normalText(written: string): string {
  const text = written.normalize("NFKC").replace(/\s+/g, " ").trim();
  const [, lat, lon] = COORDINATES.exec(text) ?? [];
  if (lat !== undefined) return [lat, lon].map((part) => Number(Number(part).toFixed(5))).join();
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
  const fields = Object.entries(input).map(([name, value]) => [name, normal(value)]);
  return { ...input, ...Object.fromEntries(fields) };
}
