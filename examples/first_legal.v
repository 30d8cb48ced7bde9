// A hardware player to start from. It plays the first legal square, row by row.
//
//     outflank check verilog:first_legal.v
//     outflank match verilog,wave=game.vcd:first_legal.v greedy --games 10 --out results
//
// A move is row * 8 + column, and bit 6 is a pass. The host sets W to White's move and raises REQ.
// The player sets B to Black's and raises ACK. Then REQ falls, and ACK falls. The first request
// after RESET carries a pass. Registers and memories power up holding anything.
`default_nettype none

// The circuit board: one chip and its memory. Keep these six ports.
module first_legal (
    input  wire       CLK,
    input  wire       RESET,
    input  wire       REQ,
    output wire       ACK,
    input  wire [6:0] W,
    output wire [6:0] B
);
    reg  [1:0] board[0:63];
    wire [5:0] address;
    wire [1:0] written;
    wire       write;

    always @(posedge CLK) if (write) board[address] <= written;

    first_legal_chip chip (
        .i_clk(CLK), .i_reset(RESET), .i_req(REQ), .o_ack(ACK), .i_white(W), .o_black(B),
        .o_address(address), .i_disc(board[address]), .o_disc(written), .o_write(write)
    );
endmodule

/* verilator lint_off DECLFILENAME */  // One file is easier to hand in.
module first_legal_chip (
    input  wire       i_clk,
    input  wire       i_reset,
    input  wire       i_req,
    output wire       o_ack,
    input  wire [6:0] i_white,
    output wire [6:0] o_black,
    output wire [5:0] o_address,
    input  wire [1:0] i_disc,
    output wire [1:0] o_disc,
    output wire       o_write
);
    localparam [1:0] EMPTY = 2'b00, WHITE = 2'b10, BLACK = 2'b11;
    localparam [3:0]
        SET_UP  = 0,  // write one square of the starting position
        IDLE    = 1,  // wait for White's move
        LOOK    = 2,  // is the square empty?
        AIM     = 3,  // step from it in one direction
        PROBE   = 4,  // cross enemy discs, looking for one of the mover's
        RETRACE = 5,  // step from it again
        FLIP    = 6,  // turn those discs over
        TURN    = 7,  // take the next direction
        PLACE   = 8,  // put down the disc, if anything flipped
        REPLY   = 9;

    reg [3:0] state;
    reg [1:0] req;          // REQ, synchronised
    reg [6:0] move;         // counting past h8 makes it a pass
    reg [3:0] row, column;  // bit 3 means off the board
    reg [2:0] direction;    // clockwise from east
    reg       black, crossed, legal;

    wire       on_ray = state == PROBE || state == FLIP;
    wire [1:0] own = black ? BLACK : WHITE, enemy = black ? WHITE : BLACK;
    wire [1:0] disc = row[3] || column[3] ? EMPTY : i_disc;
    wire [1:0] first_disc = move == 27 || move == 36 ? WHITE : move == 28 || move == 35 ? BLACK : EMPTY;

    // One step east in this direction: 1, 0 or -1. South is the same, a quarter turn later.
    function [3:0] east(input [2:0] way);
        east = way[1:0] == 2 ? 4'd0 : way > 2 && way < 6 ? -4'd1 : 4'd1;
    endfunction

    assign o_ack = state == REPLY;
    assign o_black = move;
    assign o_address = on_ray ? {row[2:0], column[2:0]} : move[5:0];
    assign o_disc = state == SET_UP ? first_disc : own;
    assign o_write = state == SET_UP || state == FLIP && disc == enemy || state == PLACE && legal;

    always @(posedge i_clk or posedge i_reset)
        if (i_reset) begin
            state <= SET_UP;
            {req, move, row, column, direction, black, crossed, legal} <= 0;
        end else begin
            req <= {req[0], i_req};
            row <= {1'b0, o_address[5:3]} + east(direction - 3'd2);
            column <= {1'b0, o_address[2:0]} + east(direction);
            crossed <= state == PROBE;
            case (state)
                SET_UP: begin
                    move <= move + 7'd1;
                    if (move == 63) state <= IDLE;
                end
                IDLE: if (req[1]) begin
                    black <= i_white[6];
                    move <= i_white[6] ? 7'd0 : i_white;
                    state <= LOOK;
                end
                LOOK:
                    if (move[6]) state <= REPLY;
                    else if (i_disc == EMPTY) state <= AIM;
                    else move <= move + 7'd1;
                AIM: state <= PROBE;
                PROBE: if (disc != enemy) state <= disc == own && crossed ? RETRACE : TURN;
                RETRACE: {state, legal} <= {FLIP, 1'b1};
                FLIP: if (disc != enemy) state <= TURN;
                TURN: begin
                    direction <= direction + 3'd1;
                    state <= direction == 7 ? PLACE : AIM;
                end
                PLACE: begin
                    {black, legal} <= 2'b10;
                    state <= black && legal ? REPLY : LOOK;
                    if (!black) move <= 0;
                    else if (!legal) move <= move + 7'd1;
                end
                default: if (!req[1]) state <= IDLE;
            endcase
        end
endmodule
