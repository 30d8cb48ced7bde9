/* verilator lint_off UNUSEDPARAM */  // Each module uses some of these.
// The kinds of disc.
localparam [2:0]
    SHELTERED   = 3'b000,  // inside, with no empty neighbour among the four
    FRONTIER    = 3'b001,  // inside, with one
    RISKY_X     = 3'b010,  // diagonally next to an empty corner
    RISKY_C     = 3'b011,  // next to an empty corner, on the rim
    RIM_JOINED  = 3'b100,  // on the rim, after a disc of its own colour
    RIM_OPPOSED = 3'b101,  // after one of the other colour
    RIM_OPEN    = 3'b110,  // after an empty square
    CORNER      = 3'b111;

// The kinds of empty square. Each is followed by who may play there.
localparam [1:0]
    PLAIN_MOVE  = 2'b00,
    RIM_MOVE    = 2'b01,  // it would flip along the rim
    CORNER_MOVE = 2'b10,
    NO_SQUARE   = 2'b11;  // between scans
localparam [1:0] BY_BLACK = 2'b01, BY_WHITE = 2'b10, BY_BOTH = 2'b11;
/* verilator lint_on UNUSEDPARAM */
