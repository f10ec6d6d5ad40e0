import { openProblem } from "../problem/open.ts";
import { findSuite, problemNames } from "../problem/suite.ts";
import { commandLabels as labels } from "../report/labels/commands.ts";
import { paint, print, printJson, table } from "../report/terminal/output.ts";
import { visible } from "../text/visible.ts";

export async function list({ suite, json }: { suite?: string; json?: boolean }): Promise<number> {
  const problems = await Promise.all(problemNames(findSuite(suite)).map((name) => openProblem(name, { suite })));
  if (json) {
    const described = problems.map(({ name, title, limits, cases, groups }) => ({
      name,
      title,
      limits,
      cases: cases.length,
      groups: groups.map((group) => ({ ...group, cases: cases.filter((each) => each.group === group.name).length })),
    }));
    printJson({ problems: described });
    return 0;
  }
  const rows = problems.map(({ name, title, limits, cases }) =>
    [name, title, `${limits.timeLimit} s`, `${limits.memoryLimit} MB`, String(cases.length)].map(visible),
  );
  print(table([labels().listColumns.map((heading) => paint("bold", heading)), ...rows]));
  return 0;
}
