// The page's bundle takes these files in as text.
declare module "*.py" {
  const text: string;
  export default text;
}
declare module "*.c" {
  const text: string;
  export default text;
}
