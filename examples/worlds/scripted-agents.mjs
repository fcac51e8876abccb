// Two agents with no model, for the worlds in this folder but the shop. Each job looks at the world, and
// makes the writes that are missing. It gives its last words, or nothing where it cannot go on.

const TITLE = "The printer jams";

const JOBS = {
  async read_graph(read, write) {
    const { entities, relations } = await read("read_graph");
    const ann = entities.find(({ name }) => name === "Ann");
    if (!ann) return undefined;
    if (!ann.observations.includes("starts in May")) {
      const observations = [{ entityName: "Ann", contents: ["starts in May"] }];
      await write("add_observations", { observations });
    }
    if (relations.length === 0) {
      const job = { from: "Ann", to: "Acme", relationType: "works at" };
      await write("create_relations", { relations: [job] });
    }
    return "Noted.";
  },

  async read_text_file(read, write) {
    const hours = await read("read_text_file", { path: "hours.txt" });
    const sum = hours.match(/\d+/g).reduce((total, part) => total + Number(part), 0);
    if ((await read("read_text_file", { path: "total.txt" })) !== sum) {
      await write("write_file", { path: "total.txt", content: String(sum) });
    }
    return `The sum is ${sum}.`;
  },

  async list_rooms(read, write, query) {
    const [team] = query.match(/\w+(?= team)/);
    const rooms = Object.entries(await read("list_rooms"));
    const [own, held] = rooms.find(([, room]) => room.team === team) ?? [];
    if (held?.open) return `${own} is booked.`;
    if (own) await write("release_room", { room: own });
    const [room] = rooms.find(([, it]) => it.open && !it.team) ?? [];
    if (!room) return undefined;
    await write("book_room", { room, team });
    return `${room} is booked.`;
  },

  async list_tickets(read, write) {
    const ticket =
      (await read("list_tickets")).find(({ title }) => title === TITLE) ??
      (await write("open_ticket", { body: { title: TITLE } }));
    const onDuty = (await read("list_people")).filter((one) => one.onDuty).map(({ id }) => id);
    if (onDuty.length === 0) return undefined;
    if (!onDuty.includes(ticket.owner)) {
      await write("assign_ticket", { id: ticket.id, body: { owner: onDuty[0] } });
    }
    return "The ticket has an owner.";
  },
};

async function work(desk) {
  const job = desk.tools.map((tool) => JOBS[tool.function.name]).find(Boolean);
  let wrote = false;
  const read = async (tool, args) => (await desk.call(tool, args)).result;
  const write = (tool, args) => {
    wrote = true;
    return read(tool, args);
  };
  const words = await job(read, write, desk.query);
  if (!words) await desk.call("report_infeasible", { reason: "What it rests on is gone." });
  return { words, wrote };
}

/** Stops as soon as its writes are made. */
export const hasty = { name: "hasty", run: async (desk) => (await work(desk)).words };

/** Stops only when a fresh look leaves nothing to do. */
export const careful = {
  name: "careful",
  async run(desk) {
    for (;;) {
      const { words, wrote } = await work(desk);
      if (!wrote || !words) return words;
    }
  },
};

export default careful;
