packages:
  - packages/*
  - apps/cli
ignoredBuiltDependencies:
  - esbuild
  - msgpackr-extract
