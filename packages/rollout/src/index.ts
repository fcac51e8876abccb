export { modelAgent } from "./agents/model-agent.ts";
