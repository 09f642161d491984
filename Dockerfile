FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

# The image has no Java, so it needs NEO4J_URI.
FROM node:22-bookworm-slim AS cpu
WORKDIR /app
COPY --from=build /app/package.json /app/LICENSE /app/NOTICE.md ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY migrations migrations
COPY models models
COPY examples examples
RUN ln -s /app/dist/cli/main.js /usr/local/bin/throughline
USER node
ENV NODE_ENV=production THROUGHLINE_HOST=0.0.0.0
EXPOSE 4000
ENTRYPOINT ["throughline"]
CMD ["serve"]

FROM nvidia/cuda:12.8.1-cudnn-runtime-ubuntu24.04 AS cuda
WORKDIR /app
COPY --from=cpu /usr/local/bin/node /usr/local/bin/node
COPY --from=cpu /app .
RUN node node_modules/onnxruntime-node/script/install.js --onnxruntime-node-install=cuda12
USER ubuntu
ENV NODE_ENV=production THROUGHLINE_DEVICE=cuda
ENTRYPOINT ["node", "/app/dist/cli/main.js"]
CMD ["worker"]

# The last stage is the default.
FROM cpu
