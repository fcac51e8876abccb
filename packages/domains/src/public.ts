// What `detour/domains` gives to users. Each name here is kept in every later release.
export { arenaDomains, travelMicro2 } from "./index.ts";
