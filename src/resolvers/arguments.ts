import { GraphQLError } from "graphql";
import { ArgsType, Field, Float, Int } from "type-graphql";
import { DEFAULT_MIN_CONFIDENCE } from "../export/resolveText.js";
import { PageArgs } from "../schema/connection.js";

export function badInput(message: string): GraphQLError {
  return new GraphQLError(message, { extensions: { code: "BAD_USER_INPUT" } });
}

export function checkRange<Value extends number | null | undefined>(
  name: string,
  value: Value,
  least: number,
  most: number,
): Value {
  if (typeof value === "number" && (value < least || value > most))
    throw badInput(`\`${name}\` must be from ${least} to ${most}, and is ${value}.`);
  return value;
}

export const checkConfidence = <Value extends number | null | undefined>(value: Value): Value =>
  checkRange("minConfidence", value, 0, 1);

@ArgsType()
export class ResolveArgs {
  @Field(() => Float, {
    defaultValue: DEFAULT_MIN_CONFIDENCE,
    description: "Replace only mentions with at least this `entityConfidence`.",
  })
  minConfidence!: number;
}

@ArgsType()
export class NearnessArgs extends PageArgs {
  @Field(() => Int, {
    defaultValue: 0,
    description: "The most sentences that may part the two, up to 50. 0 means the same sentence.",
  })
  within!: number;

  @Field(() => Float, {
    defaultValue: 0,
    description: "Count only mentions with at least this `entityConfidence`. 1 means names alone.",
  })
  minConfidence!: number;
}

export function nearnessFilter({ within, minConfidence }: NearnessArgs): { within: number; minConfidence: number } {
  return { within: checkRange("within", within, 0, 50), minConfidence: checkConfidence(minConfidence) };
}
