// What passes between a game and the view, as JSON. src/platform/view.rs is the other end.

/** @typedef {{ x: number, y: number, width: number, height: number }} Area In columns and rows of the screen. */

/**
 * @typedef {{ key: string }
 *   | { click: { column: number, row: number } }
 *   | { wheel: "up" | "down" }
 *   | { paste: string }
 *   | { replace: string }} Reply
 * A key is a character, or has the name that browsers give it. `replace` is the whole new text of what is typed in.
 */

/**
 * @typedef {object} Choice
 * @property {"button" | "selected" | "key" | "item" | "letter"} kind
 *   `selected` is the button that Enter presses, a `key` is named on the window's border, an `item` is a row of a list,
 *   and a `letter` is one of a row of letters or digits. A letter that has been used has no label.
 * @property {string} label
 * @property {string} keyName Such as "F1", if the label does not show the key.
 * @property {Area} area It is empty if the choice is not drawn.
 * @property {Reply} reply
 */

/**
 * @typedef {object} TextBox
 * @property {"line" | "number" | "secret" | "paragraphs" | "result"} kind All but a `result` are typed in.
 * @property {string} text A secret has a star for each character.
 * @property {Area} area
 */

/**
 * @typedef {object} Screen
 * @property {string} language A two-letter code, such as "es".
 * @property {string[]} rows The characters.
 * @property {string[]} colors For each row, two hex digits a character: its background, and then its foreground.
 * @property {[column: number, row: number] | null} cursor
 * @property {Area} window With its border.
 * @property {Area} question It has no width if the window has no prompt.
 * @property {Area | null} message
 * @property {Choice[]} choices
 * @property {TextBox[]} boxes
 * @property {boolean} isPause The screen moves on by itself.
 */

/** @typedef {{ screen: Screen } | { tone: number } | "silence" | "bell"} Message A tone is in hertz. */

/** @typedef {(reply: Reply) => void} Send */

export const COLUMNS = 80;
export const ROWS = 25;
