import { Router } from "express";
import { collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import { countJobs } from "../graph/jobs/readJobs.js";
import { JOB_STATUSES } from "../paper/job.js";
import { roleOf } from "./access.js";
import { NEEDS_KEY, refuse, type Api } from "./graphqlOverHttp.js";

/** The readiness and metrics routes, and the timing of GraphQL requests that the metrics report. */
export function operations({ services: { database, model, device }, keys }: Api): Router {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry });
  const requests = new Histogram({
    name: "throughline_request_duration_seconds",
    help: "GraphQL requests over HTTP",
    labelNames: ["status"],
    registers,
  });
  const jobs = new Gauge({
    name: "throughline_jobs",
    help: "Jobs in each status, on all machines",
    labelNames: ["status"],
    registers,
  });
  const databaseUp = new Gauge({ name: "throughline_database_up", help: "Whether Neo4j answers", registers });

  return Router()
    .use("/graphql", (_request, response, next) => {
      const stop = requests.startTimer();
      response.on("finish", () => stop({ status: response.statusCode }));
      next();
    })
    .get("/health/ready", async (_request, response) => {
      const ready = await database.isUp();
      response
        .status(ready ? 200 : 503)
        .json({ status: ready ? "ready" : "database unavailable", model, device: device() });
    })
    .get("/metrics", async (request, response) => {
      if (!roleOf(request.headers.authorization, keys)) {
        refuse(response, 401, "UNAUTHENTICATED", NEEDS_KEY);
        return;
      }
      const counts = (await database.isUp()) ? await countJobs(database, JOB_STATUSES).catch(() => []) : [];
      databaseUp.set(Number(counts.length > 0));
      counts.forEach((count, index) => {
        jobs.set({ status: JOB_STATUSES[index] }, count);
      });
      response.type(registry.contentType).send(await registry.metrics());
    });
}
