// What `detour/domains` gives to users.
export { arenaDomains, generatedWorlds, travelMicro2 } from "@detour/domains";
