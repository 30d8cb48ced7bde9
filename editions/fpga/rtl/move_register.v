// The move being tried, and the list in which moves are tried.
//
// The list visits each class of square in all four quadrants, best class first. It ends in the
// centre, where nobody can ever play, so a centre square also stands for a pass.
`default_nettype none

module move_register (
    input  wire       i_clk,
    input  wire       i_reset,
    input  wire       i_hear,
    input  wire [5:0] i_white,
    input  wire       i_load,
    input  wire [5:0] i_stored,
    input  wire       i_advance,
    input  wire       i_restart,  // advance to the top of the list
    output reg  [5:0] o_move,
    output wire       o_pass,
    output wire [6:0] o_black
);
    `include "squares.vh"

    localparam [1:0] R1 = RIM, R2 = NEXT_TO_RIM, R3 = NEXT_TO_CENTRE, R4 = CENTRE;

    function [2:0] gray(input [2:0] number);
        gray = number ^ (number >> 1);
    endfunction

    function [2:0] binary(input [2:0] code);
        binary = {code[2], ^code[2:1], ^code};
    endfunction

    wire [1:0] quadrant = {o_move[5], o_move[2]};
    wire [3:0] rings = {o_move[4:3], o_move[1:0]};
    wire [1:0] next_quadrant = quadrant + 2'd1;
    reg  [3:0] next_rings;

    always @*
        case (rings)
            {R1, R1}: next_rings = {R1, R3};  // a1, then c1
            {R1, R3}: next_rings = {R3, R1};  // a3
            {R3, R1}: next_rings = {R3, R3};  // c3
            {R3, R3}: next_rings = {R1, R4};  // d1
            {R1, R4}: next_rings = {R4, R1};  // a4
            {R4, R1}: next_rings = {R3, R4};  // d3
            {R3, R4}: next_rings = {R4, R3};  // c4
            {R4, R3}: next_rings = {R2, R4};  // d2
            {R2, R4}: next_rings = {R4, R2};  // b4
            {R4, R2}: next_rings = {R2, R3};  // c2
            {R2, R3}: next_rings = {R3, R2};  // b3
            {R3, R2}: next_rings = {R1, R2};  // b1
            {R1, R2}: next_rings = {R2, R1};  // a2
            {R2, R1}: next_rings = {R2, R2};  // b2
            default:  next_rings = {R4, R4};  // d4
        endcase

    wire [5:0] listed = {next_quadrant[1], next_rings[3:2], next_quadrant[0], next_rings[1:0]};
    wire [5:0] told = i_hear ? {gray(i_white[5:3]), gray(i_white[2:0])} : i_stored;
    wire [5:0] next = !i_advance ? told : i_restart ? 6'd0 : listed;
    wire       change = i_hear || i_load || i_advance;

    always @(posedge i_clk or posedge i_reset)
        if (i_reset) o_move <= 0;
        else begin
            if (change) {o_move[5], o_move[2]} <= {next[5], next[2]};
            if (change && (!i_advance || i_restart || quadrant == 3))
                {o_move[4:3], o_move[1:0]} <= {next[4:3], next[1:0]};
        end

    assign o_pass = rings == {CENTRE, CENTRE};
    assign o_black = {o_pass, binary(o_move[5:3]), binary(o_move[2:0])};
endmodule
