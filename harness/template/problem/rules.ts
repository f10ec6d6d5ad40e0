export function largest(numbers: number[]): number {
  return numbers.reduce((best, number) => (number > best ? number : best));
}
