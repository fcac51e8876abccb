// What `detour/domains` gives to users.
export { arenaDomains, travelMicro2 } from "@detour/domains";
