// The values that the page draws. This file is written by scripts/page_types.py.

/**
 * @typedef {object} Key
 * @property {string} symbol
 * @property {string} label
 * @property {string} name
 * @property {string} colour
 * @property {string} ink
 */

/**
 * @typedef {object} Line
 * @property {string} text
 * @property {"" | "strong" | "quiet" | "accent" | "good" | "warm" | "alert"} ink
 * @property {string} action
 */

/**
 * @typedef {object} Prose
 * @property {"Prose"} type
 * @property {Array<Line>} lines
 */

/**
 * @typedef {object} TableRow
 * @property {Array<string>} cells
 * @property {number} rank
 * @property {boolean} is_you
 */

/**
 * @typedef {object} Table
 * @property {"Table"} type
 * @property {string} caption
 * @property {Array<string>} headings
 * @property {Array<TableRow>} rows
 */

/**
 * @typedef {object} Steps
 * @property {"Steps"} type
 * @property {string} caption
 * @property {Array<Array<string>>} steps
 */

/**
 * @typedef {object} Meter
 * @property {"Meter"} type
 * @property {string} label
 * @property {number} share
 */

/**
 * @typedef {object} Bars
 * @property {"Bars"} type
 * @property {Record<string, number>} counts
 * @property {number | null} latest
 */

/**
 * @typedef {object} ToCopy
 * @property {"ToCopy"} type
 * @property {string} name
 * @property {string} caption
 * @property {string} text
 * @property {string} plain
 */

/**
 * @typedef {object} Row
 * @property {number} number
 * @property {string} code
 * @property {Array<string>} labels
 * @property {Array<string>} notes
 * @property {Array<number>} counts
 * @property {string} spoken
 * @property {boolean} is_solved
 * @property {boolean} is_wrong
 * @property {number | null} left
 */

/**
 * @typedef {object} Break
 * @property {number} after
 * @property {string} sign
 */

/**
 * @typedef {object} Side
 * @property {string} name
 * @property {Array<Row>} rows
 * @property {Row | null} secret
 * @property {Array<Break>} breaks
 * @property {boolean} is_in_play
 */

/**
 * @typedef {object} Example
 * @property {"Example"} type
 * @property {string} caption
 * @property {Side} side
 */

/**
 * @typedef {object} Look
 * @property {unknown} setup
 * @property {number} length
 * @property {Array<string>} counts
 * @property {Array<Key>} keys
 * @property {Array<string>} keyboard
 * @property {string} accents
 * @property {boolean} is_right_to_left
 * @property {Array<Prose | Table | Steps | Meter | Bars | ToCopy | Example>} guide
 */

/**
 * @typedef {object} Clock
 * @property {number} seconds
 * @property {boolean} is_running
 */

/**
 * @typedef {object} Person
 * @property {string} name
 * @property {string} tally
 * @property {string} spoken
 * @property {boolean} is_you
 * @property {boolean} is_solved
 * @property {boolean} is_away
 */

/**
 * @typedef {object} Players
 * @property {string} heading
 * @property {Array<Person>} people
 * @property {number} unlisted
 * @property {boolean} is_a_match
 */

/**
 * @typedef {object} Earlier
 * @property {string} summary
 * @property {Array<Prose | Table | Steps | Meter | Bars | ToCopy | Example>} blocks
 * @property {boolean} is_unread
 */

/**
 * @typedef {object} Notes
 * @property {Record<string, "in" | "out" | "unsure">} marks
 * @property {Array<[string, number, boolean]>} places
 * @property {Array<[number, number, "bull" | "cow" | "miss"]>} tiles
 */

/**
 * @typedef {object} Entry
 * @property {"guess" | "feedback" | "secret" | "secret_again" | "reveal" | "turn" | "answer" | "nothing"} wanted
 * @property {string} label
 * @property {string} turn
 * @property {string} round
 * @property {string} player
 * @property {number} number
 * @property {boolean} is_a_code
 * @property {boolean} is_hidden
 * @property {boolean} is_spelling
 * @property {string} placeholder
 * @property {Array<string>} choices
 * @property {string} guess
 * @property {string} check
 */

/**
 * @typedef {object} Refusal
 * @property {string} cause
 * @property {string} remedy
 * @property {string} word
 * @property {Array<number>} rows
 */

/**
 * @typedef {object} Action
 * @property {string} name
 * @property {string} label
 * @property {string} line
 * @property {string} usage
 * @property {string} purpose
 * @property {string} question
 * @property {string} consequence
 */

/**
 * @typedef {object} Ending
 * @property {boolean} is_won
 * @property {Array<Prose | Table | Steps | Meter | Bars | ToCopy | Example>} blocks
 */

/**
 * @typedef {object} Scene
 * @property {Look} look
 * @property {number} serial
 * @property {string} title
 * @property {string} round_name
 * @property {Array<string>} status
 * @property {string} you
 * @property {string} seen
 * @property {Clock | null} clock
 * @property {Players | null} players
 * @property {Earlier | null} earlier
 * @property {Array<string>} clue
 * @property {Array<Side>} sides
 * @property {number} rows_ahead
 * @property {Array<number>} lit
 * @property {Record<string, string>} marks
 * @property {Notes} notes
 * @property {boolean} has_assist
 * @property {Entry | null} entry
 * @property {Refusal | null} refusal
 * @property {Array<string>} shuffled
 * @property {Action | null} question
 * @property {Array<Prose | Table | Steps | Meter | Bars | ToCopy | Example>} talk
 * @property {Ending | null} ending
 * @property {Array<Action>} actions
 * @property {Action | null} way_on
 * @property {number} moves_on_after
 * @property {boolean} is_over
 */

/**
 * @typedef {object} Invitation
 * @property {string} address
 * @property {Array<string>} code
 * @property {Array<string>} remarks
 */

/**
 * @typedef {object} DeskPupil
 * @property {Person} person
 * @property {Action} remove
 */

/**
 * @typedef {object} SeatRequest
 * @property {string} text
 * @property {Action} yes
 * @property {Action} no
 */

/**
 * @typedef {object} Desk
 * @property {string} title
 * @property {"gathering" | "playing" | "between" | "over"} phase
 * @property {string} headline
 * @property {Invitation | null} invitation
 * @property {Clock | null} clock
 * @property {Array<string>} clue
 * @property {string} progress
 * @property {Array<DeskPupil>} pupils
 * @property {Array<Prose | Table | Steps | Meter | Bars | ToCopy | Example>} result
 * @property {Action | null} main_action
 * @property {Array<Action>} actions
 * @property {Array<Action>} downloads
 * @property {Array<SeatRequest>} requests
 * @property {Array<Action>} removed
 * @property {Array<string>} notices
 */

/**
 * @typedef {object} Item
 * @property {string} label
 * @property {string} detail
 * @property {"" | "strong" | "quiet" | "accent" | "good" | "warm" | "alert"} ink
 * @property {string} key
 * @property {string} about
 * @property {Array<string>} choices
 * @property {boolean} is_typed
 * @property {string} busy
 * @property {boolean} begins_a_group
 * @property {boolean} is_main
 * @property {string} question
 * @property {string} file_kinds
 */

/**
 * @typedef {object} Facts
 * @property {"Facts"} type
 * @property {Array<[string, string]>} pairs
 */

/**
 * @typedef {object} CalendarDay
 * @property {string} spoken
 * @property {string} mark
 */

/**
 * @typedef {object} Calendar
 * @property {"Calendar"} type
 * @property {Array<Array<CalendarDay>>} weeks
 * @property {string} spoken
 */

/**
 * @typedef {object} Trend
 * @property {"Trend"} type
 * @property {Array<number>} shares
 */

/**
 * @typedef {object} QrCode
 * @property {"QrCode"} type
 * @property {Array<string>} rows
 */

/**
 * @typedef {object} MarksRow
 * @property {string} name
 * @property {string} about
 * @property {Array<string>} marks
 */

/**
 * @typedef {object} Marks
 * @property {"Marks"} type
 * @property {Array<string>} words
 * @property {Array<MarksRow>} rows
 */

/**
 * @typedef {object} Section
 * @property {string} heading
 * @property {Array<Prose | Table | Steps | Meter | Bars | ToCopy | Example | Facts | Calendar | Trend | QrCode | Marks>} blocks
 * @property {boolean} is_folded
 * @property {Look | null} look
 */

/**
 * @typedef {object} GridRow
 * @property {Array<string>} cells
 * @property {Line | null} remark
 */

/**
 * @typedef {object} Grid
 * @property {Array<string>} headings
 * @property {Array<GridRow>} rows
 * @property {string} about
 */

/**
 * @typedef {object} Menu
 * @property {string} title
 * @property {Array<Item>} items
 * @property {string} status
 * @property {string} notice
 * @property {number} start
 * @property {Array<Section>} above
 * @property {Grid | null} grid
 */

/**
 * @typedef {object} RowReport
 * @property {string} skill
 * @property {string} verdict
 * @property {"" | "strong" | "quiet" | "accent" | "good" | "warm" | "alert"} ink
 * @property {string} comment
 * @property {Array<Meter>} meters
 * @property {Facts} facts
 * @property {Array<string>} left
 */

/**
 * @typedef {object} ReviewSheet
 * @property {string} title
 * @property {string} status
 * @property {Side} side
 * @property {Side} solver
 * @property {Array<RowReport>} rows
 * @property {number} first_row
 * @property {Array<string>} summary
 * @property {Array<string>} key
 * @property {Array<ToCopy>} to_copy
 */

/**
 * @typedef {object} Reviewing
 * @property {Look} look
 * @property {Array<ReviewSheet>} sheets
 * @property {number} first
 */

/**
 * @typedef {object} Asking
 * @property {string} text
 * @property {boolean} is_hidden
 * @property {boolean} is_long
 * @property {string} trouble
 */

/**
 * @typedef {object} Download
 * @property {string} name
 * @property {string} media_type
 * @property {string} data
 */

/**
 * @typedef {object} Passing
 * @property {Line | null} notice
 * @property {Asking | null} asking
 * @property {ToCopy | null} to_copy
 * @property {Download | null} download
 * @property {string} retype
 */

/**
 * @typedef {object} View
 * @property {string} visit
 * @property {string} address
 * @property {string} day
 * @property {Scene | null} scene
 * @property {Menu | null} menu
 * @property {Reviewing | null} review
 * @property {boolean} is_home
 * @property {Passing} passing
 * @property {string} warning
 * @property {boolean} has_work_left
 * @property {boolean} has_motion
 */

export {};
