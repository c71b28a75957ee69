import type { FileSource } from '@murmura/formats/files'
import type { ParsedFloorPlan, ParseFloorPlanOptions } from './parsed-plan.ts'

/** Reads a floor plan from WKT, DXF or GeoJSON. The readers and their libraries are loaded by the first call. */
export async function parseFloorPlan(
  source: FileSource,
  options: ParseFloorPlanOptions = {},
): Promise<ParsedFloorPlan> {
  return (await import('./read-plan.ts')).readPlan(source, options)
}
