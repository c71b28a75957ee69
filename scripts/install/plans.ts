/** The libraries that only a program which reads a floor plan may load. */
export const PLAN_LIBRARIES = /node_modules\/(clipper2-ts|@terraformer|dxf)\//

/** A module that reads a triangle through each of them, and leaves `'3 3'` in `corners`. */
export const READ_PLANS = `import { parseFloorPlan } from 'murmura/crowd'
const dxf = '0 SECTION 2 ENTITIES 0 LWPOLYLINE 8 walkablearea 70 1 10 0 20 0 10 9 20 0 10 9 20 9 0 ENDSEC'
const read = ['POLYGON ((0 0, 9 0, 9 9, 0 0))', dxf.replaceAll(' ', '\\n')].map((text) => parseFloorPlan(text))
const corners = (await Promise.all(read)).map(({ plan }) => plan.outline.length).join(' ')`
