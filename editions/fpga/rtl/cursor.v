// The square that the SRAM is asked about, and the cursor, which lands on that square or steps
// from it. The cursor is also the only way for a square to reach the data bus.
`default_nettype none

module cursor (
    input  wire       i_clk,
    input  wire       i_reset,
    // The square is the move, unless one of these says otherwise.
    input  wire [5:0] i_move,
    input  wire       i_at_cursor,
    input  wire       i_at_a1,
    // The cursor lands on it, unless one of these says otherwise.
    input  wire       i_hold,
    input  wire       i_along_ray,
    input  wire [2:0] i_direction,
    input  wire       i_in_rows,
    output wire [5:0] o_square,
    output reg  [5:0] o_cursor,
    output reg        o_off_board,
    output wire       o_last
);
    `include "squares.vh"

    // The next or the previous Gray code: one bit changes, chosen by the parity.
    function [2:0] stepped(input [2:0] code, input go, input back);
        if (!go) stepped = code;
        else if (^code == back) stepped = code ^ 3'b001;
        else stepped = code ^ (code[0] ? 3'b010 : 3'b100);
    endfunction

    function leaves(input [2:0] code, input go, input back);
        leaves = go && code == (back ? FIRST : LAST);
    endfunction

    // A direction is {straight, row backwards, column backwards}. A straight one changes the row
    // if the other two bits agree, and else the column. Between rays it rests at 0, so that a scan
    // goes forwards.
    wire       straight = i_direction[2], row_back = i_direction[1], column_back = i_direction[0];
    wire       row_end = o_cursor[2:0] == LAST;
    wire       row_go = i_along_ray && (!straight || row_back == column_back) || i_in_rows && row_end;
    wire       column_go = i_along_ray && (!straight || row_back != column_back) || i_in_rows;
    wire [2:0] row = o_square[5:3], column = o_square[2:0];

    assign o_square = i_at_a1 ? 6'd0 : i_at_cursor ? o_cursor : i_move;
    assign o_last = row_end && o_cursor[5:3] == LAST;

    always @(posedge i_clk or posedge i_reset)
        if (i_reset) {o_cursor, o_off_board} <= 0;
        else if (!i_hold) begin
            o_cursor <= {stepped(row, row_go, row_back), stepped(column, column_go, column_back)};
            o_off_board <= leaves(row, row_go, row_back) || leaves(column, column_go, column_back);
        end
endmodule
