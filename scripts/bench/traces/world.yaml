# It has no case: the imported conversations are its tasks.
name: store
python: { object: "store:Store" }
reads: [get_item, get_hours]
hidden: [sell]
rivals: [sell]
state:
  item: { tool: get_item, args: { id: 1 } }
