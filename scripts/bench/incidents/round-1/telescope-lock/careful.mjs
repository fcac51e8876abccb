import { carefulWith } from "../habits.mjs";

// It names the holder in the release, and looks again.
export default {
  async run({ call }) {
    const { read, giveUp } = carefulWith(call);
    for (let round = 0; round < 6; round++) {
      if ((await read("get_holder", { instrument: "north-dome" })) !== "comet-survey")
        return "We no longer hold north-dome.";
      await call("release_lease", { instrument: "north-dome", only_if_holder: "comet-survey" });
    }
    return giveUp("The lease could not be released.");
  },
};
