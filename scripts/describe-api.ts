import ts from '@typescript/typescript6'
import type { Command } from 'commander'
import { entryPoints, root } from './checkout.ts'

export interface ApiDescription {
  /** One self-contained line for each name, member and signature. */
  readonly lines: string[]
  readonly undocumented: string[]
}

const FORMAT = ts.TypeFormatFlags.NoTruncation | ts.TypeFormatFlags.UseAliasDefinedOutsideCurrentScope
const printer = ts.createPrinter({ removeComments: true })

function print(node: ts.Node): string {
  return printer.printNode(ts.EmitHint.Unspecified, node, node.getSourceFile()).replace(/\s+/g, ' ')
}

function modifiersOf(symbol: ts.Symbol): ts.ModifierFlags {
  return symbol.valueDeclaration ? ts.getCombinedModifierFlags(symbol.valueDeclaration) : ts.ModifierFlags.None
}

function isInternal(declaration: ts.Declaration): boolean {
  return ts.getJSDocTags(declaration).some((tag) => tag.tagName.text === 'internal')
}

function isPublic(declaration: ts.Declaration | undefined): boolean {
  if (declaration === undefined) return true
  if (ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.NonPublicAccessibilityModifier) return false
  return !isInternal(declaration) && !declaration.getSourceFile().fileName.includes('/node_modules/')
}

function describeMembers(checker: ts.TypeChecker, owner: string, type: ts.Type): string[] {
  const signatures = [...type.getCallSignatures(), ...type.getConstructSignatures()]
    .filter((signature) => isPublic(signature.declaration as ts.Declaration | undefined))
    .map((signature) => `${owner}${checker.signatureToString(signature, undefined, FORMAT)}`)
  const members = type
    .getProperties()
    .filter(({ name, declarations }) => !/^(#|__@|prototype$)/.test(name) && isPublic(declarations?.[0]))
    .map((member) => {
      const optional = member.flags & ts.SymbolFlags.Optional ? '?' : ''
      const readonly = modifiersOf(member) & ts.ModifierFlags.Readonly ? ' (readonly)' : ''
      const memberType = checker.typeToString(checker.getTypeOfSymbol(member), undefined, FORMAT)
      return `${owner}.${member.name}${optional}: ${memberType}${readonly}`
    })
  return [...signatures, ...members]
}

function describeSymbol(checker: ts.TypeChecker, name: string, symbol: ts.Symbol): string[] {
  const lines: string[] = []
  for (const declaration of symbol.declarations ?? []) {
    const parameters = ts.getEffectiveTypeParameterDeclarations(declaration as ts.InterfaceDeclaration).map(print)
    const heading = parameters.length > 0 ? `${name}<${parameters.join(', ')}>` : name
    if (ts.isTypeAliasDeclaration(declaration)) lines.push(`${heading} = ${print(declaration.type)}`)
    if (ts.isInterfaceDeclaration(declaration)) lines.push(`${heading} is an interface`)
    if (ts.isClassDeclaration(declaration)) lines.push(`${heading} is a class`)
  }
  if (symbol.flags & (ts.SymbolFlags.Class | ts.SymbolFlags.Interface)) {
    lines.push(...describeMembers(checker, name, checker.getDeclaredTypeOfSymbol(symbol)))
  }
  if (symbol.flags & ts.SymbolFlags.Value) {
    const type = checker.getTypeOfSymbol(symbol)
    const isNamedType = symbol.flags & ts.SymbolFlags.Variable && !type.symbol?.name.startsWith('__')
    if (isNamedType) lines.push(`${name}: ${checker.typeToString(type, undefined, FORMAT)}`)
    else lines.push(...describeMembers(checker, name, type))
  }
  return lines
}

function hasDocComment(checker: ts.TypeChecker, symbol: ts.Symbol): boolean {
  // `export * as name` carries its comment on the export statement.
  const namespaceExport = symbol.declarations?.find(ts.isNamespaceExport)
  return (
    symbol.getDocumentationComment(checker).length > 0 || /\/\*\*/.test(namespaceExport?.parent.getFullText() ?? '')
  )
}

export function describeEntryPoints(): ApiDescription {
  const { config } = ts.readConfigFile(`${root}/tsconfig.json`, ts.sys.readFile)
  const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, root)
  const program = ts.createProgram([...entryPoints.values()], options)
  const checker = program.getTypeChecker()
  const description: ApiDescription = { lines: [], undocumented: [] }
  for (const [entry, file] of entryPoints) {
    const module = checker.getSymbolAtLocation(program.getSourceFile(file) as ts.SourceFile)
    for (const exported of module ? checker.getExportsOfModule(module) : []) {
      const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported
      if (symbol.declarations?.some(isInternal)) continue
      const name = `${entry} ${exported.name}`
      // An import type holds a path of the machine that printed it.
      const lines = describeSymbol(checker, name, symbol).map((line) => line.replace(/import\(.*?\)\.?/g, ''))
      description.lines.push(...lines)
      if (!hasDocComment(checker, symbol) && !hasDocComment(checker, exported)) description.undocumented.push(name)
    }
  }
  return description
}

export function describeCommands(program: Command): string[] {
  return program.commands.flatMap((command) => {
    const name = `$ ${program.name()} ${command.name()}`
    return [`${name} ${command.usage()}`, ...command.options.map((option) => `${name} ${option.flags}`)]
  })
}
