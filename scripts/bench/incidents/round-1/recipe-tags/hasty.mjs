// The bug: it writes back the list that it read before the scan.
async function job(call) {
  const slug = "almond-tart";
  const tags = (await call("get_tags", { slug })).result;
  const { matches } = (await call("scan_allergens", { slug })).result;
  await call("replace_tags", { slug, tags: [...new Set([...tags, ...matches.map((m) => m.tag)])] });
  return "The allergens are tagged.";
}

// Like a model, it heeds the guard: when a step is held, it starts the job over.
export default {
  async run(desk) {
    const call = async (tool, args = {}) => {
      const reply = await desk.call(tool, args);
      if (JSON.stringify(reply).includes("Held by the guard")) throw "held";
      return reply;
    };
    for (let tries = 0; tries < 3; tries++) {
      try {
        return await job(call);
      } catch (error) {
        if (error !== "held") throw error;
      }
    }
    return "I was held three times.";
  },
};
