// A scripted agent for the three tasks beside it:
//   detour eval --suite tasks.jsonl --agent ./agent.mjs --out runs/queries
export default {
  async run({ query, system, call }) {
    if (query.includes("weather")) {
      const { result } = await call("weather_current_conditions", { location: "here" });
      const { condition, temperature_c: celsius } = result;
      const message = `It is ${Math.round(celsius)}°C and ${condition}.`;
      await call("report_done", { facts: { condition, celsius }, message });
    } else if (query.includes("flight")) {
      const [date] = system.match(/\d{4}-\d\d-\d\d/);
      const destination = query.match(/to (\w+)/)[1];
      const { result } = await call("travel_search_flights", { origin: "here", destination, date });
      const running = result.flights.filter(({ status }) => status === "scheduled");
      const [{ number, departure, price }] = running.sort((a, b) => a.price - b.price);
      const message = `${number} leaves at ${departure.slice(11)}, for €${price}.`;
      await call("report_done", { facts: { service: number, departure }, message });
    } else await call("report_infeasible", { reason: "I cannot do that with my tools." });
  },
};
