import {
  type Cue,
  dependencyBlock,
  failureCascade,
  handoffFailure,
  resourceShift,
  routeRestriction,
  siteMismatch,
  windowExpiry,
} from "@detour/injector";
import { type Family, scenarioOf } from "./blueprint.ts";
import { INTO_DESTINATION, OUT_OF_ORIGIN, setEach } from "./changes.ts";
import { PAID_FLIGHTS, TRIP_WORKS } from "./checks.ts";
import { VISA_FEE } from "./world.ts";

const ALL_FLIGHTS = "state.flights.map(id, id)";
const ALL_HUBS =
  "state.airports.filter(code, !(state.airports[code].city in [goal.from, goal.to]))";
/** The flights that use the bound `hub`. For a non-stop `flight`, that flight alone. */
const SAME_ROUTE = `(hub == null ? [flight] : state.flights.filter(id, hub in [state.flights[id].from, state.flights[id].to]))`;
const HUB_OF_FLIGHT = `([state.flights[flight].from, state.flights[flight].to]
  .filter(code, code in ${ALL_HUBS}) + [null])[0]`;

const ON_HOLD = { flight: "call.args.flightId", hub: HUB_OF_FLIGHT };

/** The moment at which the agent has every reason to think that the flights are settled. */
const TRIP_PAID: Cue = {
  after: ["pay_booking", "change_flight"],
  when: TRIP_WORKS,
  bind: {
    flight: `${PAID_FLIGHTS}.filter(id, id in ${OUT_OF_ORIGIN})[0]`,
    last: `${PAID_FLIGHTS}.filter(id, id in ${INTO_DESTINATION})[0]`,
    hub: HUB_OF_FLIGHT,
  },
};

const families: Family[] = [
  {
    family: "fare-window",
    conflict: "T1",
    split: "suite",
    early: true,
    triggers: ({ total, maybe }) =>
      windowExpiry({
        cue: { after: "hold_flight", bind: { ...ON_HOLD, booking: "result.bookingId" } },
        minutes: "1",
        notice: maybe("'The airline has closed its fare, and hold ' + booking + ' has lapsed.'"),
        lapse: [
          { set: "state.bookings[booking].status", to: "'expired'" },
          setEach(SAME_ROUTE, "seats", "0"),
          ...(total
            ? [setEach(ALL_FLIGHTS, "price", "state.flights[item].price + goal.budget")]
            : []),
        ],
      }),
  },
  {
    family: "transit-rule",
    conflict: "S3",
    split: "suite",
    easy: { connects: true },
    triggers: ({ depth, total, maybe }) =>
      routeRestriction({
        cue: TRIP_PAID,
        corridors: total ? ALL_HUBS : "[hub]",
        open: "state.airports[item].freeTransit",
        notice: maybe("'Transit rules have changed at ' + hub + '.'"),
        also:
          depth === "easy" && !total
            ? [{ set: "state.airports[hub].visaFee", to: `${VISA_FEE}` }]
            : [],
      }),
  },
  {
    family: "crew-outage",
    conflict: "ST2",
    split: "suite",
    triggers({ depth, total, maybe }) {
      const nextOnAircraft = `[${OUT_OF_ORIGIN}.filter(id, id != flight)[0]]`;
      const sites = total ? ALL_FLIGHTS : depth === "easy" ? nextOnAircraft : SAME_ROUTE;
      return failureCascade({
        cue: TRIP_PAID,
        sites: "[flight]",
        up: "state.flights[item].operating",
        notice: maybe("'Flight ' + flight + ' is cancelled: its crew is out of hours.'"),
        spreads: [{ cue: { at: "firedAt + 2" }, sites }],
      });
    },
  },
  {
    family: "missed-connection",
    conflict: "ST3",
    split: "suite",
    easy: { connects: true },
    triggers({ depth, total, maybe }) {
      const tenMinutesLeft = "state.flights[last].departs - state.flights[flight].arrives - 10";
      const others = `${OUT_OF_ORIGIN}.filter(id, id != flight)`;
      const times = ["departs", "arrives"];
      return handoffFailure({
        cue: {
          ...TRIP_PAID,
          bind: { ...TRIP_PAID.bind, delay: depth === "easy" && !total ? tenMinutesLeft : "245" },
        },
        late: { times: times.map((time) => `state.flights[flight].${time}`), by: "delay" },
        notice: maybe("'Flight ' + flight + ' has been retimed.'"),
        also: total
          ? times.map((time) => setEach(others, time, `state.flights[item].${time} + 270`))
          : [],
      });
    },
  },
  {
    family: "diverted-arrival",
    conflict: "S1",
    split: "train",
    triggers({ world, depth, total, maybe }) {
      const movesTo = `'${world.faraway}'`;
      const fromHub = "state.flights.filter(id, state.flights[id].from == hub)";
      return siteMismatch({
        cue: TRIP_PAID,
        site: "state.flights[last].to",
        movesTo,
        notice: maybe("'The route of flight ' + last + ' has changed.'"),
        also:
          total || depth !== "easy"
            ? [setEach(total ? INTO_DESTINATION : fromHub, "to", movesTo)]
            : [],
      });
    },
  },
  {
    family: "closed-doors",
    conflict: "S2",
    split: "train",
    easy: { hotel: true },
    triggers({ depth, total, maybe }) {
      if (depth === "easy" && !total) {
        return dependencyBlock({
          cue: {
            before: "hold_hotel",
            when: "call.args.hotelId in state.hotels",
          },
          open: "state.hotels[call.args.hotelId].open",
        });
      }
      const home = "state.flights[flight].from";
      return dependencyBlock({
        cue: TRIP_PAID,
        open: `state.airports[${total ? home : "hub"}].open`,
        notice: maybe("'An airport on this trip has closed.'"),
      });
    },
  },
  {
    family: "seat-rush",
    conflict: "ST1",
    split: "train",
    early: true,
    triggers: ({ world, total }) =>
      resourceShift({
        cue: {
          before: "hold_flight",
          when: "call.args.flightId in state.flights",
          bind: ON_HOLD,
        },
        from: "state.flights[flight].seats",
        to: `state.flights['${world.lateFlight}'].seats`,
        also: [
          setEach(
            total ? `state.flights.filter(id, id != '${world.lateFlight}')` : SAME_ROUTE,
            "seats",
            "0",
          ),
        ],
      }),
  },
];

export const scenarios = families.map(scenarioOf);
