FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

# The image has no Java, so it needs NEO4J_URI.
FROM node:22-bookworm-slim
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
