FROM node:22-bookworm-slim AS build
WORKDIR /dowser
COPY . .
RUN npm ci && npm prune --omit=dev --ignore-scripts

FROM node:22-bookworm-slim
COPY --from=build /dowser/package.json /dowser/
COPY --from=build /dowser/node_modules /dowser/node_modules
COPY --from=build /dowser/dist /dowser/dist
COPY --from=build /dowser/assets /dowser/assets
RUN ln -s /dowser/dist/cli/main.js /usr/local/bin/dowser && install -d -o node /crawls
# What the user trusts must outlast a container.
ENV XDG_STATE_HOME=/crawls/.state
USER node
WORKDIR /crawls
ENTRYPOINT ["dowser"]
