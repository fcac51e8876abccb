// The part of the data packages that the world reads. The build ships only that part, and reads
// this file to know it, so it imports nothing.

export const MIN_POPULATION = 15_000;

/** The columns of OurAirports' table. */
export const AIRPORT_FIELDS = [
  "iata_code",
  "name",
  "type",
  "latitude_deg",
  "longitude_deg",
  "elevation_ft",
  "iso_country",
  "municipality",
  "keywords",
  "scheduled_service",
] as const;

export type AirportRow = Record<(typeof AIRPORT_FIELDS)[number], string>;

export function isScheduled(row: AirportRow): boolean {
  return row.scheduled_service === "yes" && row.iata_code !== "";
}

/** The path of a country's profile in the Factbook. */
export const PROFILE_FILE = /[\\/]\w\w\.json$/;

/** The Factbook's fields that a traveller may ask about, by section, each with other words for it. */
export const TOPICS: Record<string, Record<string, string>> = {
  Introduction: { Background: "history overview" },
  Geography: {
    Location: "where",
    Climate: "weather season",
    Terrain: "landscape",
    "Elevation extremes": "highest mountain",
    "Natural hazards": "danger safety risk",
    "Geography - note": "",
  },
  "People and Society": {
    Languages: "speak spoken",
    Religions: "",
    Population: "people",
    "Major infectious diseases": "health vaccination",
  },
  Government: { Capital: "time zone", "National holiday": "", "Government type": "" },
  Economy: { "Exchange rates": "currency money", Industries: "economy" },
  Transportation: { Railways: "train", Roadways: "road driving", "Ports and terminals": "" },
};
