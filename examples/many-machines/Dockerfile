FROM node:22-slim
WORKDIR /detour
COPY . .
RUN scripts/setup
USER node
CMD ["node", "dist/cli.js", "worker"]
