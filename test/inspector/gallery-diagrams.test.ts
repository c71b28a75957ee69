import { expect } from 'vitest'
import { drawn, nodeOf, openDiagram, paneOf, pressInPane, tones } from './support/diagrams.ts'
import { drop, eventually, openGallery, PHONE, photograph, press, test } from './support/pages.ts'

declare const murmura: any

const TREES = `<?xml version="1.0"?>
<!-- Saved by an editor. -->
<root BTCPP_format="4" main_tree_to_execute="Errand">
  <include path="doors.xml"/>
  <BehaviorTree ID="Fetch"><Fallback><HasIt/><PickUp thing="{thing}"/></Fallback></BehaviorTree>
  <BehaviorTree ID="Errand">
    <Sequence name="Go &lt;now&gt;"><SubTree ID="OpenDoor"/><Repeat num_cycles="3"><SubTree ID="Fetch"/></Repeat></Sequence>
  </BehaviorTree>
</root>`
const GRAPH = JSON.stringify({
  graph: 'Heal',
  nodes: [
    { id: 'health', type: 'getProperty', object: { from: 'owner' }, property: { component: 'Health', field: 'value' } },
    { id: 'eased', type: 'myEasing', value: { from: 'health' }, curve: { power: 2 } },
    { id: 'report', type: 'print', value: { from: 'eased.rest' } },
  ],
})

test.each([
  ['desktop', { viewport: { width: 1280, height: 800 } }],
  ['phone', PHONE],
])("at %s width, the boss's phase opens its tree, under a picture that stays in sight", async (width, options) => {
  const page = await openGallery('#boss', options)
  if (width === 'phone') await press(page, 'Inspector')
  await press(page, 'Pause')
  await openDiagram(page, 'Phases')
  await eventually(() => tones(page)).toEqual({ Probing: 'active' })
  const [picture, pane] = [(await page.locator('#stage').boundingBox())!, (await paneOf(page).boundingBox())!]
  expect(picture.y + picture.height).toBeLessThanOrEqual(pane.y)
  expect(picture.height).toBeGreaterThan(120)
  await photograph(page, `boss-${width}`)
  await pressInPane(page, 'Open Probe')
  await eventually(() => tones(page)).toMatchObject({ Sequence: 'active' })
  await photograph(page, `boss-tree-${width}`)
})

test('a dropped tree or graph file is drawn, and the demo waits behind it', async () => {
  const page = await openGallery('#bullet-hell?count=100')
  const labels = () => page.locator('.paper .node > .title').allTextContents()
  const isPaused = () => page.evaluate(() => murmura.player.world.paused)
  await drop(page, 'errand.xml', Buffer.from(`\ufeff${TREES}`, 'utf16le'))
  await drawn(page, 'Errand')
  expect(await labels()).toEqual(['Go <now>', 'OpenDoor', 'Repeat', 'Fetch', 'Fallback', 'HasIt', 'PickUp'])
  expect(await isPaused()).toBe(true)
  await photograph(page, 'dropped-tree')
  await page.getByLabel('Diagram', { exact: true }).selectOption({ label: 'Fetch' })
  await eventually(labels).toEqual(['Fallback', 'HasIt', 'PickUp'])

  await drop(page, 'heal.json', GRAPH)
  await drawn(page, 'Heal')
  expect([await labels(), await page.locator('.edge').count()]).toEqual([['health', 'eased', 'report'], 2])
  expect(await nodeOf(page, 'health').textContent()).toContain('property: Health.value')
  await photograph(page, 'dropped-graph')

  await drop(page, 'loop.json', GRAPH.replace('"from":"health"', '"from":"eased"'))
  await page
    .locator('#message')
    .getByText(/loop\.json.*there is a cycle/)
    .waitFor()
  await press(page, 'Close the message')
  await press(page, 'Back to the demo')
  expect([await isPaused(), await labels()]).toEqual([false, []])
})
