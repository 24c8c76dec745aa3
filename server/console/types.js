// The shapes of what the daemon sends. Only the type checker reads this.

/** @typedef {[number, number]} Point */

/**
 * @typedef {object} Status
 * @property {string} version
 * @property {number} started_ms
 * @property {number} tick
 * @property {string} scene
 * @property {{width: number, height: number}} stage
 * @property {{ok: boolean, reasons: string[], notes: string[]}} health
 * @property {Visitor[]} nodes
 * @property {Source[]} sources
 * @property {Sensor[]} sensors
 * @property {{to: string, address: string | null}[]} sends
 * @property {Renderer[]} renderers
 * @property {{name: string, count: number}[]} zones
 * @property {Record<string, string>} live
 * @property {Record<string, string>} variables
 * @property {string[]} triggers
 * @property {Rule[]} rules
 * @property {Script[]} scripts
 * @property {Light[]} lights
 * @property {Projector[]} projectors
 * @property {{folder: string, bytes: number, asset_bytes: number}} [recording]
 * @property {{tick_ms: number, dropped_ticks: number}} timing
 * @property {{held: boolean, blackout: boolean, testcard: boolean, target: Point | null}} desk
 * @property {{changes: number, undo_steps: number, has_file: boolean, unsaved: boolean, saving: boolean, saves: number,
 *   save_problem: string, remark: string}} show
 */

/** @typedef {{visitor: number, source: string, x: number, y: number, sample?: Point, dialect?: string,
 *   address?: string, outline?: Point[], joints?: Record<string, Point>}} Visitor */

/**
 * @typedef {{name: string, number: number, path: string, placed: boolean, remote: boolean, problem: string,
 *   rate: number, points: Point[]}} Sensor
 */

/**
 * @typedef {{name: string, path: string | null, own_port: boolean, own_host: boolean, dialled: boolean,
 *   connected: boolean, address: string, dialect: string,
 *   calls_itself: string, rate: number, points: number, silent_s: number,
 *   rejections: Record<string, number>}} Source
 */

/**
 * @typedef {{number: number, audible: boolean, backend: string, address: string, screen: string, display: string, connector: string, place: string,
 *   width: number, height: number, fps: number, lag_ms: number}} Renderer
 */

/**
 * How well a calibration's places agree.
 * @typedef {{errors_px: number[], stage_error_px: number, trusted: boolean, suspect: number | null,
 *   doubt: string}} Fit
 */

/** @typedef {{name: string, line: number, fired: number, ago_s: number | null, waiting: boolean}} Rule */

/**
 * @typedef {{name: string, to: string, universe: number, channel: number, color: string, level: number,
 *   sending: boolean}} Light
 */

/**
 * @typedef {{name: string, wanted: string, power: string, lamp_hours: number[],
 *   warnings: Record<string, string>, problem: string}} Projector
 */

/** @typedef {{date: string, visits: number[]}} ReportDay */

/** @typedef {{name: string, detail: string, figure: string, tone: string}} Line */

/** @typedef {{most: number[], entered: number[], visits_today: number}} History */

/**
 * A node of the OSCQuery tree.
 * @typedef {object} Part
 * @property {string} FULL_PATH
 * @property {string} DESCRIPTION
 * @property {Record<string, Part>} [CONTENTS]
 * @property {string} [TYPE]
 * @property {{MIN?: number, MAX?: number, VALS?: string[]}[]} [RANGE]
 * @property {{help: string, text?: string, unit?: string, default?: string, kind?: string, takes?: string,
 *   rebuilds?: boolean, removable?: boolean, name?: string, element?: string, folder?: boolean}} SCOOT
 */

/**
 * A field has colours in place of points.
 * @typedef {{shape: string, brush: string, add: boolean, run: number, points: number[], colors?: string,
 *   image?: string, film?: boolean, aspect?: number, frames?: number[], picture?: number[]}} Batch
 */
/** @typedef {{background: string, brightness: number, batches: Batch[]}} Sketch */

/**
 * One tab: what it lays over the stage, and puts below and beside it.
 * @typedef {{overlay: Element[], below: Element[], panel: Element[], leave?: () => void}} View
 */

export {};

/**
 * @typedef {object} Script
 * @property {string} scene
 * @property {string} file
 * @property {"running" | "stopped" | "off stage"} state
 * @property {number} ms
 * @property {number} bytes
 * @property {string} problem
 */
