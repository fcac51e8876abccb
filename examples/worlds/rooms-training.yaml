# Trains on the sets of rooms.yaml. docs/worlds.md has the command that makes them.
tasks: { world: rooms.yaml, train: rooms-sets.jsonl, validation: 1, test: 1 }
