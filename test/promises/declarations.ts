/** Reads what each entry point exports, and every type of ours that those exports mention, from the source. */
import { resolve } from 'node:path';
import ts from 'typescript';

const root = resolve(import.meta.dirname, '../..');
const { config } = ts.readConfigFile(resolve(root, 'tsconfig.json'), ts.sys.readFile);
export const { options: compilerOptions } = ts.parseJsonConfigFileContent(config, ts.sys, root);

const printer = ts.createPrinter({ removeComments: true });
const oneLine = (text: string) =>
  text
    .replace(/\s+/g, ' ')
    .replace(/([[(]) | (?=[\])])/g, '$1')
    .replace(/; }/g, ' }')
    .replace(/\{ [\w, ]+ \}(\??: )(\w)(\w*)/g, (_, colon, first, rest) =>
      // How a function takes its argument apart is no part of its signature.
      rest.endsWith('Settings')
        ? `settings${colon}${first}${rest}`
        : `${first.toLowerCase()}${rest}${colon}${first}${rest}`,
    )
    .replace(/;$/, '')
    .replaceAll('"', "'");
const print = (node) => oneLine(printer.printNode(ts.EmitHint.Unspecified, node, node.getSourceFile()));

const commentOf = (node) => oneLine(ts.getTextOfJSDocComment(node.jsDoc?.at(-1)?.comment) ?? '');
const isPublic = (node) =>
  !ts.getJSDocTags(node).some(({ tagName }) => tagName.text === 'internal') &&
  !(ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Private);

/** Gives `{entry, name, exported, isValue, head, comment, members: [{text, comment}]}` for each. */
export function publicDeclarations() {
  const entries = Object.entries(compilerOptions.paths).map(([name, [path]]) => [name, resolve(root, path)]);
  const program = ts.createProgram(
    entries.map(([, path]) => path),
    compilerOptions,
  );
  const checker = program.getTypeChecker();
  const target = (symbol) =>
    symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  const signatureOf = (node) =>
    oneLine(
      checker.signatureToString(
        checker.getSignatureFromDeclaration(node),
        node,
        ts.TypeFormatFlags.NoTruncation | ts.TypeFormatFlags.UseAliasDefinedOutsideCurrentScope,
      ),
    );

  const exportsOf = new Map(
    entries.map(([entry, path]) => [
      entry,
      checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(path))),
    ]),
  );
  // A type that several entry points export is described under the lowest of them.
  const homes = new Map();
  for (const entry of ['enfilade/cull', 'enfilade/pack', ...exportsOf.keys()])
    for (const symbol of exportsOf.get(entry).map(target)) if (!homes.has(symbol)) homes.set(symbol, entry);
  const exported = new Set(homes.keys());

  function followTypes(node, entry) {
    if (ts.isBlock(node) || !isPublic(node)) return;
    const name =
      node.typeName ?? node.exprName ?? (ts.isExpressionWithTypeArguments(node) && node.expression);
    const symbol = name && target(checker.getSymbolAtLocation(name));
    const file = symbol?.declarations?.[0].getSourceFile();
    const isOurs = file && !file.isDeclarationFile && !(symbol.flags & ts.SymbolFlags.TypeParameter);
    if (isOurs && !homes.has(symbol)) homes.set(symbol, entry);
    node.forEachChild((child) => followTypes(child, entry));
  }

  function headOf(node, name) {
    if (ts.isFunctionDeclaration(node)) return name + signatureOf(node);
    if (ts.isVariableDeclaration(node))
      return ts.isArrowFunction(node.initializer)
        ? name + signatureOf(node.initializer)
        : `${name}: ${checker.typeToString(checker.getTypeAtLocation(node), node, ts.TypeFormatFlags.NoTruncation)}`;
    return print(node)
      .replace(/^export /, '')
      .replace(node.members ? / \{ .*$/ : /$/, '');
  }

  const declarations = [];
  for (const [symbol, entry] of homes) {
    const [node] = symbol.declarations;
    followTypes(node, entry);
    declarations.push({
      entry,
      name: symbol.name,
      exported: exported.has(symbol),
      isValue: Boolean(symbol.flags & ts.SymbolFlags.Value),
      head: headOf(node, symbol.name),
      comment: commentOf(ts.isVariableDeclaration(node) ? node.parent.parent : node),
      // Inherited ones too.
      properties: checker
        .getDeclaredTypeOfSymbol(symbol)
        .getProperties()
        .map(({ name }) => name),
      members: (node.members ?? []).filter(isPublic).map((member) => ({
        text: ts.isConstructorDeclaration(member) ? `new${signatureOf(member)}` : print(member),
        comment: commentOf(member),
      })),
    });
  }
  const names = new Map([...exportsOf].map(([entry, symbols]) => [entry, symbols.map(({ name }) => name)]));
  return { declarations: declarations.sort((a, b) => a.name.localeCompare(b.name, 'en')), names };
}
