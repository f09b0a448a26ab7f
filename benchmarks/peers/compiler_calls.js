// Prints every call in a folder, with the declarations that TypeScript's checker finds for it.
const path = require("path");
const [typescript, root] = process.argv.slice(2);
const ts = require(typescript);

const files = ts.sys.readDirectory(root, [".ts", ".tsx"], ["**/node_modules"]);
const config = path.join(root, "tsconfig.json");
const declared = ts.sys.fileExists(config) ? ts.readConfigFile(config, ts.sys.readFile).config : {};
const program = ts.createProgram(files, {
  ...ts.parseJsonConfigFileContent(declared, ts.sys, root).options,
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  jsx: ts.JsxEmit.Preserve,
});
const checker = program.getTypeChecker();
const calls = [];

function place(node) {
  const file = node.getSourceFile();
  return [path.relative(root, file.fileName), file.getLineAndCharacterOfPosition(node.getStart()).line + 1];
}

function visit(node) {
  const callee = ts.isCallExpression(node) || ts.isNewExpression(node) ? node.expression : node.tagName;
  const name = callee && !ts.isJsxClosingElement(node) && (callee.name ?? callee);
  if (name && ts.isMemberName(name)) {
    let symbol = checker.getSymbolAtLocation(name);
    if (symbol && symbol.flags & ts.SymbolFlags.Alias) symbol = checker.getAliasedSymbol(symbol);
    const found = (symbol?.declarations ?? []).map((d) => [...place(d.name ?? d), d.name?.getText()]);
    calls.push([...place(name), name.text, found]);
  }
  ts.forEachChild(node, visit);
}

for (const file of files) visit(program.getSourceFile(file));
console.log(JSON.stringify(calls));
