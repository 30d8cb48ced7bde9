// The service's replies, for the type checker. The browser never loads this file.

/** @typedef {"Black" | "White"} Side */
/** @typedef {Record<Side, string | null>} Names */

/**
 * A position, and the move that led to it. A forced pass has already been made.
 * @typedef {object} Step
 * @property {string | null} square
 * @property {Side | null} mover
 * @property {string[]} flips
 * @property {Side | null} passed
 * @property {string} position
 * @property {number} size
 * @property {Side} turn
 * @property {string[]} legal
 * @property {Record<Side, number>} discs
 * @property {number | null} margin Black's, once the game is over.
 * @property {string | null} result Such as `23-41`, once the game is over.
 * @property {string} said
 */

/** @typedef {{ start: string, moves: string[] }} Line */

/**
 * A game as views hand it to each other.
 * @typedef {object} Game
 * @property {string} start A position, or a size for its standard start.
 * @property {string[]} moves The main line.
 * @property {Names} [names]
 * @property {number} [opening] How many of the moves nobody chose.
 * @property {string} [record] All of it as PGN, with variations and comments. Only the service reads it.
 */

/**
 * A position of a game. Other positions are named by numbers that the service gives them. On the
 * main line, that is the number of moves.
 * @typedef {object} Place
 * @property {number} at
 * @property {Step} step
 * @property {string[]} moves The squares played to get here.
 * @property {number} mainMoves How many of those are on the main line.
 * @property {number} lineMoves How many moves this line has in all.
 * @property {Record<"back" | "forward" | "end" | "up" | "down", number | null> & Record<"earlier" | "later", Record<Side, number | null>>} links
 * @property {string | null} opening
 * @property {Side | null} passedBefore
 * @property {string | null} comment
 * @property {number | null} glyph
 */

/**
 * @typedef {{ kind: "rewind" | "promote" | "delete" } | { kind: "play", squares: string[] }
 *   | { kind: "isolate" | "given", moves: number } | { kind: "flag", side: Side }
 *   | { kind: "annotate", comment: string, glyph: number | null }} Edit
 */

/** @typedef {{ at: number, number: number, mover: Side, square: string, mark: string }} ListedMove */
/** @typedef {{ kind: "pair" | "comment" | "variation", parts: (ListedMove | { comment: string } | string)[] }} Row */

/** @typedef {{ square: string, value: number, exact: boolean, worth: string, line: string[] }} Assessment */
/** @typedef {{ depth: number, nodes: number, moves: Assessment[] }} Analysis */

/** @typedef {Game & { number: number, caption: string, result: string | null, turn: Side, dropped: string[] }} Found */
/** @typedef {{ games: Found[], total: number, matching: number, unread: number, faults: string[] }} Listing */
/** @typedef {{ label: string, extension: string, text: string, dropped: string[] }} Export */

/**
 * A move beside the best one. The strings are values, ready to be shown.
 * @typedef {object} Judged
 * @property {number} number
 * @property {Side} side
 * @property {string} square
 * @property {string} worth
 * @property {number} blackValue
 * @property {string} best
 * @property {string} bestWorth
 * @property {number} loss
 * @property {string} lost
 * @property {boolean} exact
 * @property {number | null} bookDepth If the values are the book's.
 * @property {"mistake" | "blunder" | null} grade
 * @property {string} sign
 */

/**
 * @typedef {object} Findings
 * @property {Judged[]} moves
 * @property {Record<Side, { loss: number, mistakes: number, blunders: number }>} totals
 * @property {string | null} opening
 * @property {number | null} turningPoint
 * @property {number} depth
 * @property {Export[]} files
 */

/** @typedef {{ id: number, number: number, study: string, name: string }} Revision */
/** @typedef {{ game: Game, at: number, settings: string | null, chapter: Revision }} Chapter */
/** @typedef {{ name: string, chapters: { id: number, name: string, moves: number, changed: number }[] }} Study */

/**
 * A game of the library.
 * @typedef {Record<"id" | "size" | "length", number> & Record<"black" | "white" | "event" | "date" | "result" | "opening", string | null>} ListedGame
 */

/** @typedef {Record<"games" | "wins" | "draws" | "losses", number> & { move: string, book: { value: number, depth: number } | null, opening: string | null }} ExploredMove */
/** @typedef {{ position: string, games: number, players: string[], moves: ExploredMove[], unplayed: ExploredMove[], latest: ListedGame[] }} Exploration */

/** @typedef {{ heading: string, note: string, items: { indent: number, moves: string[], label: string, text: string }[] }} Section */
/** @typedef {{ title: string, summary: string, sections: Section[], html: string }} DossierReport */

/** @typedef {Record<"key" | "position" | "best" | "played", string> & Record<"value" | "difficulty" | "number", number> & { exact: boolean, player: string | null }} Puzzle */
/** @typedef {{ puzzles: number, due: number, repertoires: { study: string, color: string, positions: number, due: number }[] }} Today */
/** @typedef {{ moves: number, loss_per_move: number }} Losses */
/** @typedef {Losses & { theme: { by: string, name: string }, subject: string, puzzles: number }} Group */
/** @typedef {Losses & { player: string, games: number, groups: Group[], trend: (Losses & { name: string })[], practise: Group[] }} WeaknessReport */

/**
 * @typedef {object} About
 * @property {number[]} sizes
 * @property {string[]} levels
 * @property {string[]} openings
 * @property {string | null} library Its file.
 * @property {string[]} events
 * @property {number} maxHeap
 * @property {number} maxFileBytes
 */

/**
 * What a view may ask of the page as a whole.
 * @typedef {object} App
 * @property {About} about
 * @property {(game: Game, at: number, isSaved?: boolean) => Promise<void>} analyse
 * @property {(chapter: Chapter) => Promise<void>} study
 * @property {(line: Line) => Promise<void>} spar
 * @property {(game: Game) => Promise<void>} practise
 * @property {() => Promise<unknown>} loadBoards
 * @property {(game: Game) => Promise<void>} review
 */

export {};
