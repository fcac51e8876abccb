// A scripted agent for the four tasks beside it:
//   detour eval --suite tasks.jsonl --agent ./agent.mjs --out runs/queries
export default {
  async run({ query, system, call }) {
    if (query.includes("weather")) {
      const { result } = await call("weather_current_conditions", { location: "here" });
      return `It is ${Math.round(result.temperature_c)}°C and ${result.condition}.`;
    }
    if (query.includes("flight")) {
      const [date] = system.match(/\d{4}-\d\d-\d\d/);
      const destination = query.match(/to (\w+)/)[1];
      const { result } = await call("travel_search_flights", { origin: "here", destination, date });
      const running = result.flights.filter(({ status }) => status === "scheduled");
      const [best] = running.sort((a, b) => a.price - b.price);
      return `${best.number} leaves at ${best.departure.slice(11)}, for €${best.price}.`;
    }
    return query.startsWith("Thanks") ? "You are welcome." : "I cannot do that with my tools.";
  },
};
