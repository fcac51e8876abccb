# The settings of `npm start`: a tiny policy from random weights, on sets of the micro travel profile.
# Every key is optional, and docs/training-config.md lists them all.
# Run: on a CPU, by the tests.
seed: 1
curation: { size: 800 }
tasks: { domains: [travel-micro-2], train: 1200, validation: 120, test: 400 }
policy: { model: tiny, layers: 3, width: 64, heads: 2, maxTokens: 48 }
seedSft: { share: 0.8, epochs: 4 }
select: { rollouts: 2, certainty: 0.6 }
sftUpdate: { epochs: 1, learningRate: 1.0e-3 }
rl: { algorithm: gspo, steps: 6, tasksPerStep: 12, groupSize: 4, learningRate: 2.0e-4 }
maxTurns: 20
