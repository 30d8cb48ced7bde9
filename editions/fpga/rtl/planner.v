// Decides how deep each search goes, and when to stop thinking.
//
// Each search says whether Black can reach the bar, which then moves one step that way. A yes and
// then a no settle the value at this depth, and the next search goes two plies deeper.
`default_nettype none

module planner (
    input  wire       i_clk,
    input  wire       i_reset,
    input  wire       i_begin,   // a new move
    input  wire       i_review,  // a search has ended
    input  wire       i_short,   // with a no
    input  wire       i_time_up,
    input  wire       i_ending,
    output reg  [2:0] o_depth,   // in pairs of plies, up to 6
    output wire       o_solving,
    output wire       o_decided,
    output wire       o_zero_bar
);
    reg  said_yes;
    wire settled = i_review && i_short && said_yes;

    assign o_solving = i_ending && o_depth[2];
    assign o_decided = i_review && i_time_up || settled && (o_solving || &o_depth[2:1]);
    // A solve starts from a draw, so that it settles who wins before it asks by how much.
    assign o_zero_bar = i_begin || settled && i_ending && &o_depth[1:0];

    always @(posedge i_clk or posedge i_reset)
        if (i_reset) {o_depth, said_yes} <= 0;
        else begin
            if (i_begin || settled) o_depth <= i_begin ? 3'd1 : o_depth + 3'd1;
            said_yes <= !i_begin && (i_review ? !i_short : said_yes);
        end
endmodule
