// Writes schema.graphql from the code. A test fails while the two differ.
import { writeFileSync } from "node:fs";
import { printSchema } from "graphql";
import { buildSchema } from "../dist/server/buildSchema.js";

writeFileSync("schema.graphql", `${printSchema(buildSchema())}\n`);
