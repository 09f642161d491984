import { Ctx, Query, Resolver } from "type-graphql";
import { Service } from "../schema/service.js";
import type { Context } from "./context.js";

@Resolver()
export class ServiceResolver {
  @Query(() => Service, { description: "This server." })
  service(@Ctx() { model, browserUrl }: Context): Service {
    return { model, browserUrl: browserUrl ?? null };
  }
}
