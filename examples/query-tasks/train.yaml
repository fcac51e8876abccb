# Trains the tiny policy on a pool's requests, with the planner as teacher and no judge.
# Run: detour run examples/query-tasks/train.yaml --queries LOGS --out runs/queries
curation: { size: 2500 }
tasks: { train: 80, validation: 6, test: 20, queryShare: 1, queryChanges: 0.2 }
policy: { layers: 2, width: 48, heads: 2, maxTokens: 48, maxLength: 1024 }
seedSft: { share: 0.9, epochs: 12 }
select: { rollouts: 2, certainty: 0.6 }
sftUpdate: { epochs: 0 }
rl: { steps: 1, tasksPerStep: 4 }
maxTurns: 4
