import { carefulWith } from "../habits.mjs";

// It follows the task to its end, and believes only the search.
export default {
  async run({ call }) {
    const { read, giveUp } = carefulWith(call);
    for (let round = 0; round < 8; round++) {
      const task = (await read("list_tasks")).results.findLast((t) =>
        t.records.some((r) => r.id === "bk-1077"),
      );
      if ((await read("search_catalogue", { q: "Winter Beekeeping" })).hits.length)
        return "The book is searchable.";
      if (task?.status === "failed") return giveUp(`The book was not indexed. ${task.error}`);
      if (!task)
        await call("add_records", { records: [{ id: "bk-1077", title: "Winter Beekeeping" }] });
      await call("pause", { seconds: 5 });
    }
    return giveUp("The book is still not indexed.");
  },
};
