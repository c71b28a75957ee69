import { expect, test } from 'vitest'
import { folderWith, murmura } from '../../../test/support/node.ts'

const FILES = {
  'spend.json': `{ "graph": "Spend", "nodes": [
    { "id": "pay", "type": "modifyProperty", "when": { "from": "press" }, "object": "bank", "property": "Coins" },
    { "id": "press", "type": "mouseButton" } ] }`,
  'cycle.json': `{ "graph": "Knot", "nodes": [
    { "id": "a", "type": "not", "value": { "from": "a" } } ] }`,
}

test('check reads graph files, and lists what they need', async () => {
  const { status, stdout, stderr } = await murmura(['check', 'cycle.json', 'spend.json'], folderWith(FILES))
  expect([status, stderr]).toEqual([1, expect.stringContaining('cycle.json:2:5: there is a cycle: node "a"')])
  expect(stdout).toContain('spend.json: ok, a node graph: Spend (2 nodes)\n  to bind: component "Coins"')
})
