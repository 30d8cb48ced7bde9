// Chip 2. It watches a board go by on the memory bus, one square a cycle, and answers the search's
// only question: does Black's score fall short of the bar? The answer is valid in the fourth cycle
// after the last square, and stays until the next start. It also keeps the time and the game's stage.
`default_nettype none

module judge_chip #(
    parameter THINK_BITS = 25
) (
    input  wire       i_clk,
    input  wire       i_reset,
    // The square on the bus, in Gray code, as the scan sees it: each scan starts at (0, 0).
    input  wire [2:0] i_row,
    input  wire [2:0] i_column,
    input  wire       i_occupied,
    input  wire       i_black,
    // Commands
    input  wire       i_start,     // begin a new score
    input  wire       i_scan,      // add this square to it
    input  wire       i_estimate,  // else the game is over, and only discs count
    input  wire       i_move_bar,  // one step down if the score fell short, else one up
    input  wire       i_zero_bar,
    input  wire       i_for_real,  // the search is not running
    input  wire       i_played,    // the real game has one more disc
    // Answers
    output wire       o_short,
    output wire       o_time_up,
    output wire       o_ending     // 14 empty squares or fewer
);
    reg  [5:0] progress;  // 62 less the empty squares
    reg  [6:0] handicap;  // the bar, negated, in steps of two discs
    reg  [4:0] addend;
    reg        carry_in;
    reg  [8:0] score;     // in half discs; it starts at the handicap, so its sign is the answer

    wire       is_disc, black;
    wire [2:0] disc_kind;
    wire [3:0] move_kind;
    wire [4:0] disc_weight, move_weight;
    wire [6:0] next_handicap;
    wire [5:0] sum;

    square_kind window (
        .i_clk(i_clk), .i_reset(i_reset), .i_scan(i_scan), .i_estimate(i_estimate),
        .i_row(i_row), .i_column(i_column), .i_occupied(i_occupied), .i_black(i_black),
        .o_is_disc(is_disc), .o_black(black), .o_disc_kind(disc_kind), .o_move_kind(move_kind)
    );

    weights weigher (
        .i_late(progress[5]), .i_disc_kind(disc_kind), .i_move_kind(move_kind),
        .o_disc_weight(disc_weight), .o_move_weight(move_weight)
    );

    // A white disc is subtracted: inverted here, and plus one through the carry.
    wire [4:0] weight = !is_disc ? move_weight : black ? disc_weight : ~disc_weight;

    adder #(.BITS(6)) summer (
        .i_a({1'b0, score[4:0]}), .i_b({1'b0, addend}), .i_carry(carry_in), .o_sum(sum)
    );

    up_down #(.BITS(7)) bar_stepper (.i_value(handicap), .i_down(!o_short), .o_next(next_handicap));

    timer #(.BITS(THINK_BITS)) stopwatch (
        .i_clk(i_clk), .i_reset(i_reset), .i_stop(i_for_real), .o_time_up(o_time_up)
    );

    always @(posedge i_clk or posedge i_reset)
        if (i_reset) begin
            progress <= 2;
            {handicap, addend, carry_in, score} <= 0;
        end else begin
            if (i_played) progress <= progress + 6'd1;
            if (i_zero_bar || i_move_bar) handicap <= i_zero_bar ? 7'd0 : next_handicap;
            // 16 more for every square makes the addend positive, so the score's top bits need
            // only count up. Over a board that comes to 1024, which nine bits do not see.
            addend <= weight ^ 5'd16;
            carry_in <= is_disc && !black;
            score[4:0] <= i_start ? {handicap[2:0], 2'b00} : sum[4:0];
            if (i_start || sum[5]) score[8:5] <= i_start ? handicap[6:3] : score[8:5] + 4'd1;
        end

    assign o_short = score[8];
    assign o_ending = &progress[5:4];
endmodule
