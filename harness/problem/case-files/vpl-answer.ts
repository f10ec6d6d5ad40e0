// A case of VPL may have several right outputs. Its one answer holds them all, each after the first on a line that
// starts with `output=`, so that the answer can be saved as an ordinary file. This module is free of Node.

export const ALTERNATIVE_MARK = "\noutput=";

export function alternativesOf(answer: string): string[] {
  return answer.split(ALTERNATIVE_MARK);
}
