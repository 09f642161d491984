declare module "*.grass" {
  const text: string;
  export default text;
}
