// What each kind of square is worth to Black, in half discs, with Black to move. Each table has
// four inputs, so each of its bits is one LUT. `make tune` finds the numbers by self-play.
`default_nettype none

module weights (
    input  wire       i_late,  // the real game has 30 empty squares or fewer
    input  wire [2:0] i_disc_kind,
    input  wire [3:0] i_move_kind,
    output reg  [4:0] o_disc_weight,
    output reg  [4:0] o_move_weight
);
    `include "kinds.vh"

    always @* begin
        case (i_disc_kind)
            SHELTERED:   o_disc_weight = 0;
            FRONTIER:    o_disc_weight = -2;
            RISKY_X:     o_disc_weight = i_late ? -7 : -15;
            RISKY_C:     o_disc_weight = i_late ? -8 : -14;
            RIM_JOINED:  o_disc_weight = i_late ? 1 : 2;
            RIM_OPPOSED: o_disc_weight = i_late ? 1 : -3;
            RIM_OPEN:    o_disc_weight = -3;
            CORNER:      o_disc_weight = 13;
        endcase

        casez (i_move_kind)
            {PLAIN_MOVE, BY_BLACK}:  o_move_weight = 1;
            {PLAIN_MOVE, BY_WHITE}:  o_move_weight = -1;
            {PLAIN_MOVE, BY_BOTH}:   o_move_weight = 1;
            {RIM_MOVE, BY_BLACK}:    o_move_weight = 6;
            {RIM_MOVE, BY_WHITE}:    o_move_weight = -5;
            {RIM_MOVE, BY_BOTH}:     o_move_weight = 2;
            {CORNER_MOVE, BY_BLACK}: o_move_weight = 15;
            {CORNER_MOVE, BY_WHITE}: o_move_weight = -15;
            {CORNER_MOVE, BY_BOTH}:  o_move_weight = 15;
            {NO_SQUARE, 2'b??}:      o_move_weight = -16;  // cancels the 16 that each square gets
            default:                 o_move_weight = 0;
        endcase
    end
endmodule
