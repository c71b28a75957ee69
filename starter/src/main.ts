import { startScenario } from 'murmura'
import { createInspector, createStage } from 'murmura/render'
import scenario from './scenario.ts'

const screen = document.querySelector('main') as HTMLElement
const panel = document.querySelector('aside') as HTMLElement

const world = await startScenario(scenario)
const stage = createStage(world, screen)
createInspector(world, panel, { stage })
