import { Position } from 'murmura'
import { type FlowFieldOptions, flowField, rectangle } from 'murmura/crowd'

const options: FlowFieldOptions = { goals: [rectangle([0, 0], [1, 1])] }
options.goals.length satisfies number
flowField('To the goals', options)
flowField('Toward anything', { toward: [Position] })
// @ts-expect-error Goals are a list of polygons.
flowField('Bad', { goals: 1 })
