import { expect, test } from "vitest";

// The type checker lets one subject's table replace another's entry when message.ts joins them.
test("no two subjects use the same code", () => {
  const modules = Object.values(import.meta.glob(["./*.ts", "!./*.test.ts"], { eager: true }));
  const subjects = modules.flatMap(Object.entries).filter(([name]) => name.endsWith("_MESSAGES"));
  const codes = subjects.flatMap(([, { en }]) => Object.keys(en));
  expect(codes).toContain("cpu-limit");
  expect(codes.filter((code, index) => codes.indexOf(code) !== index)).toEqual([]);
});
