// @ts-check
// The shapes of the server's answers.

/** @typedef {[number, number]} Point */
/** @typedef {[number, number, number, number]} Box x, y, width and height */
/** @typedef {[number, number, number, number, number, number]} Matrix */

/**
 * @typedef {object} Finding
 * @property {string} severity
 * @property {string} message
 * @property {string} place
 * @property {string} [code]
 * @property {string | null} [file]
 * @property {number | null} [line]
 * @property {number[]} [cards]
 */

/**
 * @typedef {object} Entry One key of a form.
 * @property {string} key
 * @property {string} control
 * @property {string} [label]
 * @property {string[]} [options]
 * @property {Entry[]} [entries]
 * @property {string | null} [short] The key that a lone value stands for.
 * @property {unknown} [usual]
 * @property {boolean} [required]
 * @property {boolean} [bindable] Whether it may hold an expression.
 */

/** @typedef {{field: string, cases?: [any, any][] | null, otherwise?: any}} Binding */
/** @typedef {{field: string, test: string, value: any}} Condition */
/** @typedef {{value: any, from: string | null, own: boolean, binding: Binding | null}} Setting */
/** @typedef {{box: Box, matrix: Matrix, container: Matrix}} Copy */
/** @typedef {{name: string, label: string, values: string[]}} Column */
/** @typedef {{picture: string, size: Point, bleed: number, die: Point[][] | null, flaws: Box[]}} Look */

/**
 * @typedef {object} Layer
 * @property {string} id
 * @property {string} kind
 * @property {string} file
 * @property {[string, number][]} lines
 * @property {boolean} hidden
 * @property {boolean} shown
 * @property {boolean} stacked
 * @property {boolean} panel
 * @property {boolean} loose A group with no box of its own.
 * @property {string[]} locked What a drag can't change.
 * @property {Condition | null} condition
 * @property {Record<string, Setting>} settings
 * @property {Copy[]} copies
 * @property {Layer[]} children
 */

/**
 * @typedef {object} DesignView
 * @property {string} target
 * @property {string | null} side
 * @property {string[]} files
 * @property {Record<string, string>} seen
 * @property {Look} face
 * @property {number} safe
 * @property {Layer[]} layers
 * @property {Record<string, any>} template
 * @property {string[]} styles
 * @property {Finding[]} findings
 * @property {number | null} card
 * @property {string | null} card_name
 * @property {Point} card_number
 * @property {number[]} neighbours
 * @property {[number, string, string][]} hardest
 * @property {string[] | null} [selected]
 */

/**
 * One of the game's languages. Its own has an empty `code`; `tag` is for the `lang` attribute.
 * @typedef {{code: string, tag: string, name: string, english: string, rtl: boolean}} Language
 */

export {};
