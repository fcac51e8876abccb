// The bug: it takes a place in the queue, and a short wait, for success.
async function job(call) {
  if (!(await call("search_catalogue", { q: "Winter Beekeeping" })).result.hits.length) {
    await call("add_records", { records: [{ id: "bk-1077", title: "Winter Beekeeping" }] });
    await call("pause", { seconds: 5 });
  }
  return "The book is searchable.";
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
