import { mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { identify } from '../src/file-types/identify.ts'
import { readBytes } from '../src/io/files.ts'

function sparse(start, mebibytes) {
  const folder = mkdtempSync(join(tmpdir(), 'murmura-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const file = join(folder, 'large')
  writeFileSync(file, start, 'latin1')
  truncateSync(file, mebibytes * 2 ** 20)
  return file
}

test('a file that no reader would take is refused by its size, and a save may be larger', () => {
  expect(() => readBytes(sparse('{', 5000))).toThrow(/large: it is over the limit of 64 MiB/)
  expect(() => readBytes(sparse('\x89MUR', 5000))).toThrow('over the limit of 1024 MiB')
  expect(readBytes(sparse('\x89MUR', 65))).toHaveLength(65 * 2 ** 20)
})

test('XML is told by its root, without being parsed', () => {
  const bytes = Buffer.from('<?xml version="1.0"?><!-- <root> --><!DOCTYPE bulletml><bulletml><unclosed>')
  expect(identify(bytes, 'a.xml').name).toBe('a BulletML pattern')
})
