export default {
  check: (input: string, output: string) =>
    input === output ? undefined : { message: { en: "not an echo", pt: "não é um eco" } },
};
