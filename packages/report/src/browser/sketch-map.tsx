import { forceLink, forceManyBody, forceSimulation, forceX, forceY } from "d3-force";
import type { Sketch } from "../view-data.ts";

const [WIDTH, HEIGHT] = [360, 260];
const MARGIN = { x: 56, y: 24 };
const TICKS = 300;
/** With more places than this, only the marked ones are named. */
const MAX_NAMES = 14;

type Spot = Sketch["places"][number] & { x: number; y: number };

function layOut({ places, links }: Sketch): Spot[] {
  const narrowing = Math.cos(((places[0]?.lat ?? 0) * Math.PI) / 180);
  const spots = places.map((place) => ({
    ...place,
    x: (place.lon ?? Number.NaN) * narrowing,
    y: -(place.lat ?? Number.NaN),
  }));
  if (links.length > 0) {
    const springs = links.map(({ from, to }) => ({ source: from, target: to }));
    forceSimulation(spots)
      .force(
        "links",
        forceLink<Spot, (typeof springs)[number]>(springs)
          .id(({ id }) => id)
          .distance(70),
      )
      .force("apart", forceManyBody().strength(-400))
      .force("x", forceX().strength(0.06))
      .force("y", forceY().strength(0.1))
      .stop()
      .tick(TICKS);
  }
  const [across, down] = (["x", "y"] as const).map((axis) => {
    const [least, most] = [Math.min, Math.max].map((pick) =>
      pick(...spots.map((spot) => spot[axis])),
    );
    const size = (most ?? 0) - (least ?? 0);
    return {
      middle: (least ?? 0) + size / 2,
      scale: ((axis === "x" ? WIDTH : HEIGHT) - 2 * MARGIN[axis]) / (size || 1e-9),
    };
  });
  if (!across || !down) return [];
  // Real places keep their shape, and a network may be stretched to fill the frame.
  if (links.length === 0) across.scale = down.scale = Math.min(across.scale, down.scale);
  return spots.map((spot) => ({
    ...spot,
    x: WIDTH / 2 + (spot.x - across.middle) * across.scale,
    y: HEIGHT / 2 + (spot.y - down.middle) * down.scale,
  }));
}

const marks = ({ used, changed }: { used: boolean; changed: boolean }) =>
  `${used ? "used" : ""} ${changed ? "changed" : ""}`;

export function SketchMap({ sketch }: { sketch: Sketch }) {
  const spots = layOut(sketch);
  const spotOf = (id: string) => spots.find((spot) => spot.id === id);
  const { stops = [] } = sketch;
  const days = [...new Set(stops.map(({ day }) => day))];
  const pathOf = (day: string) =>
    stops
      .flatMap((stop) => (stop.day === day && spotOf(stop.place)) || [])
      .map(({ x, y }) => `${x},${y}`)
      .join(" ");
  /** Stops lie too close for their names, which the list below has. */
  const labelOf = ({ id, name }: Spot) =>
    stops.flatMap(({ place }, at) => (place === id ? at + 1 : [])).join(", ") || name;
  return (
    <figure class="sketch">
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label="A sketch of the places">
        {sketch.links.map((link) => {
          const [from, to] = [spotOf(link.from), spotOf(link.to)];
          return (
            <line
              key={link.ids[0]}
              class={marks(link)}
              x1={from?.x}
              y1={from?.y}
              x2={to?.x}
              y2={to?.y}
            >
              <title>{link.ids.join(", ")}</title>
            </line>
          );
        })}
        {days.map((day, at) => (
          <polyline key={day} class={`day-${at % 3}`} points={pathOf(day)} />
        ))}
        {spots.map((spot) => (
          <g key={spot.id} class={marks(spot)} transform={`translate(${spot.x} ${spot.y})`}>
            <title>{spot.name}</title>
            <circle r="5" />
            {(spots.length <= MAX_NAMES || spot.used || spot.changed) && (
              <text y="-9">{labelOf(spot)}</text>
            )}
          </g>
        ))}
      </svg>
      <figcaption>
        <ol class="stops">
          {stops.map(({ place, name, day, hours }, at) => (
            <li key={at}>
              {name}{" "}
              <span class={`day-${days.indexOf(day) % 3}`}>
                {day} {hours}
              </span>
              {!spotOf(place) && " (no result located it)"}
            </li>
          ))}
        </ol>
        {stops.length === 0 && <span class="write">Used by the agent.</span>}{" "}
        {sketch.links.length > 0 && (
          <>
            <span class="change">Changed by the world, and dashed.</span> Not to scale.
          </>
        )}
      </figcaption>
    </figure>
  );
}
