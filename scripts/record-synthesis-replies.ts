// Records the model replies that the test of synthesis lacks, after a prompt or a check has changed.
// Usage: tsx scripts/record-synthesis-replies.ts BASE_URL FOLDER
import { describeSynthesis, toText } from "@detour/workflows";
import { runStored } from "../tests/support/stored-synthesis.ts";

const [baseUrl, folder] = process.argv.slice(2);
if (!baseUrl || !folder) throw new Error("Give a server's URL, and a folder for the run.");
console.log(toText(describeSynthesis(await runStored(folder, baseUrl))));
