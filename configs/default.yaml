# The settings of `npm start`: a tiny policy from random weights, on the micro travel profile.
# Every key is optional, and these are the defaults. docs/training-config.md lists them all.
# Run: on a CPU, by the tests.
seed: 1
curation: { size: 800 }
tasks: { domains: [travel-micro], train: 500, validation: 100, test: 200 }
teacher: replanner
policy: { model: tiny, layers: 3, width: 64, heads: 4 }
seedSft: { share: 0.1, epochs: 20 }
select: { rollouts: 3 }
sftUpdate: { epochs: 2 }
rl: { algorithm: gspo, steps: 12, tasksPerStep: 16, groupSize: 4 }
