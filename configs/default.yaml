# The settings of `npm start`: a tiny policy from random weights, on the micro travel profile.
# Every key is optional, and docs/training-config.md lists them all. These are the defaults, but for
# the teacher: `careless` makes mistakes as a model does, so that refinement and RL have work to do.
# Run: on a CPU, by the tests.
seed: 1
curation: { size: 800 }
tasks: { domains: [travel-micro], train: 400, validation: 150, test: 200 }
teacher: careless
policy: { model: tiny, layers: 3, width: 64, heads: 4 }
seedSft: { share: 0.4, epochs: 10 }
select: { rollouts: 3 }
sftUpdate: { epochs: 4 }
rl: { algorithm: gspo, steps: 24, tasksPerStep: 16, groupSize: 4 }
