// What `detour/guard` gives to users. It loads nothing else.
export { type GuardableTool, type Guarded, type GuardOptions, guard } from "@detour/guard";
