declare module 'lookml-parser/lib/parse/parser.generated.js' {
  const parser: { parse(text: string): Record<string, unknown> };
  export default parser;
}
