// Sorts each square of a scan into a kind, two cycles after it was on the bus.
//
// Shift registers remember the last nine squares, so the four neighbours that came earlier are at
// hand. A second scan, of the board turned half round, covers the other four.
//
//     NW  N  NE        9  8  7       squares ago
//     W   *            1  0
//
// A disc is "backed" in a direction if its run of like discs ends there in one of the other
// colour. An empty square next to a backed disc is a legal move for that other colour, so one bit
// for each direction finds both sides' moves.
//
// A finished game is counted by the same path. With no rim and no neighbours every disc is a
// FRONTIER, which weighs against its owner, and so the colours are swapped.
`default_nettype none

module square_kind (
    input  wire       i_clk,
    input  wire       i_reset,
    input  wire       i_scan,
    input  wire       i_estimate,
    input  wire [2:0] i_row,
    input  wire [2:0] i_column,
    input  wire       i_occupied,
    input  wire       i_black,
    output wire       o_is_disc,
    output wire       o_black,
    output reg  [2:0] o_disc_kind,
    output reg  [3:0] o_move_kind
);
    `include "squares.vh"
    `include "kinds.vh"

    reg       scanning;
    reg [8:0] occupied;
    reg [9:0] black;
    reg       backed_w;
    reg [7:1] backed_ne;
    reg [8:1] backed_n;
    reg [9:1] backed_nw;
    reg [3:0] near;  // which of {NW, N, NE, W} hold a disc
    reg       on_end_row, on_end_column;
    reg       risky;  // next to a corner that has gone by empty

    // Cycle 0: the square is on the bus, and its neighbours are one place less far along.
    wire has_north = i_estimate && i_row != FIRST;
    wire has_west = i_estimate && i_column != FIRST;
    wire has_east = i_column != LAST;
    wire [3:0] next_near = {has_north && has_west, has_north, has_north && has_east, has_west}
                         & {occupied[8:6], occupied[0]};
    wire end_row = i_row[1:0] == RIM, end_column = i_column[1:0] == RIM;
    wire beside_corner = end_row && i_column == SECOND && !occupied[0];
    wire below_corner = end_column && !occupied[7]
                     || i_column[1:0] == NEXT_TO_RIM && !(i_column[2] ? occupied[6] : occupied[8]);

    // Cycle 1: the square is in place 0.
    wire [3:0] near_black = {black[9:7], black[1]};
    wire [3:0] near_backed = {backed_nw[9], backed_n[8], backed_ne[7], backed_w};
    wire [3:0] backed = near_backed | near & (near_black ^ {4{black[0]}});
    wire black_may = |(near_backed & ~near_black), white_may = |(near_backed & near_black);
    wire on_rim = on_end_row || on_end_column, corner = on_end_row && on_end_column;
    // The neighbour along the rim.
    wire rim_near = on_end_row ? near[0] : near[2];
    wire rim_black = on_end_row ? near_black[0] : near_black[2];
    wire rim_backed = on_end_row ? near_backed[0] : on_end_column && near_backed[2];

    always @(posedge i_clk or posedge i_reset)
        if (i_reset) begin
            {scanning, occupied, black, near} <= 0;
            {backed_w, backed_ne, backed_n, backed_nw} <= 0;
            {on_end_row, on_end_column, risky} <= 0;
            {o_disc_kind, o_move_kind} <= {SHELTERED, NO_SQUARE, 2'b00};
        end else begin
            scanning <= i_scan;
            occupied <= {occupied[7:0], i_scan && i_occupied};
            black <= {black[8:0], i_black == i_estimate};
            near <= next_near;
            // The last place of each register drops what is empty or off the board.
            backed_w <= backed[0] && next_near[0];
            backed_ne <= {backed_ne[6] && next_near[1], backed_ne[5:1], backed[1]};
            backed_n <= {backed_n[7] && next_near[2], backed_n[6:1], backed[2]};
            backed_nw <= {backed_nw[8] && next_near[3], backed_nw[7:1], backed[3]};
            on_end_row <= i_estimate && end_row;
            on_end_column <= i_estimate && end_column;
            risky <= i_estimate && (i_row == SECOND ? below_corner : beside_corner);

            if (corner) o_disc_kind <= CORNER;
            else if (risky) o_disc_kind <= on_rim ? RISKY_C : RISKY_X;
            else if (!on_rim) o_disc_kind <= &near ? SHELTERED : FRONTIER;
            else if (!rim_near) o_disc_kind <= RIM_OPEN;
            else o_disc_kind <= rim_black == black[0] ? RIM_JOINED : RIM_OPPOSED;

            o_move_kind[3:2] <= !scanning ? NO_SQUARE : corner ? CORNER_MOVE
                              : rim_backed ? RIM_MOVE : PLAIN_MOVE;
            o_move_kind[1:0] <= {white_may, black_may};
        end

    // Cycle 2.
    assign o_is_disc = occupied[1];
    assign o_black = black[1];
endmodule
