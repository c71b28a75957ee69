// Type-checks and runs every example in the docs. For one page: npm test -- test/docs -t docs/fsm.md
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { build, defaultClientConditions, preview } from 'vite'
import { afterAll, describe, expect, test } from 'vitest'
import { root, tool } from '../scripts/checkout.ts'
import { launchBrowser, noBrowser } from './support/browser.ts'
import { examplesOf } from './support/examples.ts'
import { murmura, node, runSource, writeFiles } from './support/node.ts'

const PAGE =
  '<!doctype html><link rel="icon" href="data:,"><canvas></canvas><script type="module" src="main.js"></script>'
const scratch = join(root, '.cache', `docs-${process.pid}`)
const docs = existsSync(join(root, 'docs')) ? readdirSync(join(root, 'docs')).map((file) => `docs/${file}`) : []
const pages = ['README.md', 'CONTRIBUTING.md', ...docs].filter(
  (page) => page.endsWith('.md') && existsSync(join(root, page)),
)

afterAll(() => rmSync(scratch, { recursive: true, force: true }))

const withoutBlocks = (markdown) => markdown.replace(/```[\s\S]*?```/g, '')

/** The anchors that GitHub gives a page's headings. */
const anchorsOf = (file) =>
  [...withoutBlocks(readFileSync(file, 'utf8')).matchAll(/^#+ (.+)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  )

async function errorsInBrowser(folder) {
  writeFiles(folder, { 'index.html': PAGE, 'main.js': "import('./example.ts').then(() => { window.ran = true })" })
  const conditions = ['murmura-source', ...defaultClientConditions]
  const config = { root: folder, configFile: false, logLevel: 'silent', resolve: { conditions } } as const
  await build({ ...config, build: { outDir: '.', emptyOutDir: false, minify: false } })
  const server = await preview({ ...config, build: { outDir: '.' }, preview: { host: '127.0.0.1', port: 0 } })
  const browser = await launchBrowser()
  try {
    const tab = await browser.newPage()
    const failure = new Promise((resolve) => tab.on('pageerror', (error) => resolve([error.message])))
    await tab.goto(server.resolvedUrls!.local[0])
    return await Promise.race([failure, tab.waitForFunction('window.ran').then(() => [])])
  } finally {
    await browser.close()
    await server.close()
  }
}

describe.each(pages)('%s', (page) => {
  const markdown = readFileSync(join(root, page), 'utf8')
  const examples = examplesOf(markdown).map((example) => ({
    ...example,
    folder: join(scratch, page, `line-${example.line}`),
  }))
  let written: Promise<void> | undefined
  const writeAll = async () => {
    for (const { folder, code, files } of examples) writeFiles(folder, { ...files, 'example.ts': code })
    const paths = examples.flatMap(({ folder, files }) => Object.keys(files).map((name) => join(folder, name)))
    const kernels = paths.filter((path) => path.endsWith('.kernel.ts'))
    if (kernels.length > 0) expect(await murmura(['kernel', ...kernels])).toMatchObject({ status: 0 })
  }
  const write = () => (written ??= writeAll())

  test('links only to files and headings that exist', () => {
    const prose = withoutBlocks(markdown).replace(/`[^`\n]*`/g, '')
    const links = [...prose.matchAll(/\]\((?![a-z]+:)([^)\s]+)/g)].map(([, link]) => decodeURI(link))
    const isBroken = (link) => {
      const [path, anchor] = link.split('#')
      const file = path ? join(root, dirname(page), path) : join(root, page)
      return !existsSync(file) || (anchor !== undefined && !anchorsOf(file).includes(anchor))
    }
    expect(links.filter(isBroken)).toEqual([])
  })

  if (examples.length === 0) return

  test('has examples that type-check', async () => {
    await write()
    const config = { extends: join(root, 'tsconfig.json'), compilerOptions: { moduleDetection: 'force' } }
    writeFiles(join(scratch, page), {
      'tsconfig.json': JSON.stringify({ ...config, include: ['**/*.ts'], exclude: ['**/*.kernel.ts'] }),
    })
    const { status, stdout } = await node([tool('tsc'), '-p', join(scratch, page)])
    expect(status, stdout).toBe(0)
  })

  test('has examples that run', async () => {
    await write()
    const programs = examples.filter((each) => !each.inBrowser).map((each) => join(each.folder, 'example.ts'))
    const { status, stderr } = await runSource('test/support/run-examples.ts', programs)
    expect(status, stderr).toBe(0)
  })

  for (const { line, folder } of examples.filter((each) => each.inBrowser)) {
    test.skipIf(noBrowser)(`has an example at line ${line} that runs in a browser`, async () => {
      await write()
      expect(await errorsInBrowser(folder)).toEqual([])
    })
  }
})

test('blocks become programs with the line numbers of their page', () => {
  const page = ['# T', '```ts', 'a', '```', '```json file=a.json', '1', '```', '```ts continued', 'b', '```']
  const [first, second] = examplesOf([...page, '- x', '  ```ts browser', '  c', '  ```'].join('\r\n'))
  expect(first).toEqual({ line: 2, inBrowser: false, code: '\n\na\n\n\n\n\n\nb\n', files: { 'a.json': '1\n' } })
  expect(second).toMatchObject({ inBrowser: true, code: `${'\n'.repeat(12)}c\n` })
  expect(() => examplesOf('```ts skip\nx\n```')).toThrow('not skip')
})
