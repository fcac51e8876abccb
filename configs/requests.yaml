# The tiny policy on the ten tools: a pool's requests and generated ones, with no model as teacher or judge.
# Run: in full, on a CPU, with --queries. docs/training-results.md has the figures.
rounds: 2
curation: { size: 4200 }
tasks: { sources: { atlas: 1 }, queryShare: 0.96, train: 2200, validation: 100, test: 300 }
policy: { layers: 3, width: 96, heads: 3, maxLength: 16384, maxTokens: 400 }
seedSft: { share: 0.9, epochs: 2, batchSize: 3, learningRate: 4.0e-3, stepsPerCheckpoint: 300 }
select: { rollouts: 2, certainty: 0 }
sftUpdate: { epochs: 1, maxSteps: 500, batchSize: 6, learningRate: 1.0e-3, stepsPerCheckpoint: 300 }
rl: { steps: 0 }
evaluation: { temperature: 0 }
maxTurns: 16
concurrency: 48
server: { slots: 64 }
