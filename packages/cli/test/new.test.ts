import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { gzipSync } from 'node:zlib'
import { describe, expect, test } from 'vitest'
import { folderWith, murmura } from '../../../test/support/node.ts'

// `npm run check-install` covers the default, which packs the running copy, and installs the result.
const GIT_URL = 'git+file:///clones/murmura#main'
const manifestIn = (folder) => JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'))

describe('murmura new', () => {
  test('writes a project whose scenario runs', async () => {
    const folder = folderWith()
    const { status, stdout } = await murmura(['new', 'games/My Moths', '--from', GIT_URL], folder)
    expect([status, stdout]).toEqual([0, expect.stringContaining('cd "games/My Moths"')])
    const project = `${folder}/games/My Moths`
    expect(manifestIn(project)).toMatchObject({ name: 'my-moths', dependencies: { murmura: GIT_URL } })
    expect(readdirSync(project)).toEqual(expect.arrayContaining(['.gitignore', 'index.html', 'src', 'test']))
    expect(existsSync(`${project}/vendor`)).toBe(false)
    const run = await murmura(['run', 'src/scenario.ts', '--count', '7', '--ticks', '2', '--json'], project)
    expect(JSON.parse(run.stdout).counters).toEqual({ moths: 7 })
  })

  test('copies a tarball into the project, which may be the current folder', async () => {
    const tarball = gzipSync('a package')
    const from = `${folderWith({ 'a copy.tgz': tarball })}/a copy.tgz`
    const folder = folderWith()
    expect((await murmura(['new', '.', '--from', from], folder)).status).toBe(0)
    expect(manifestIn(folder).dependencies.murmura).toBe('file:vendor/murmura.tgz')
    expect(readFileSync(`${folder}/vendor/murmura.tgz`)).toEqual(tarball)
  })

  test.each([
    ['used', 'used is not empty: it holds "package.json"'],
    ['missing/../used', 'used is not empty'],
    ['notes.txt', 'Cannot open the folder notes.txt'],
    [`notes.txt/game --from ${GIT_URL}`, 'is not a folder'],
    ['game --from missing.tgz', 'Cannot read missing.tgz: there is no such file'],
    ['game --from notes.txt', 'notes.txt is not a tarball'],
    ['game --from used', 'Run "npm pack" there'],
  ])('refuses "%s" and touches nothing', async (args, message) => {
    const folder = folderWith({ 'used/package.json': 'mine', 'notes.txt': 'notes' })
    const { status, stderr } = await murmura(['new', ...args.split(' ')], folder)
    expect([status, stderr]).toEqual([1, expect.stringContaining(message)])
    expect(readdirSync(folder, { recursive: true }).sort()).toEqual(['notes.txt', 'used', 'used/package.json'])
    expect(readFileSync(`${folder}/used/package.json`, 'utf8')).toBe('mine')
  })
})
