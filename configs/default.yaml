# The settings of `npm start`. Every key is optional: docs/training.md lists them.
