// The two chips and the tracks between them. There is no logic here.
`default_nettype none

module chip_pair #(
    parameter THINK_BITS = 25
) (
    input  wire        i_clk,
    input  wire        i_reset,
    // The host
    input  wire        i_req,
    output wire        o_ack,
    input  wire [ 6:0] i_white,
    output wire [ 6:0] o_black,
    // The SRAM
    output wire [12:0] o_address,
    inout  wire [ 7:0] io_data,
    output wire        o_oe_n,
    output wire        o_we_n
);
    wire [1:0] half;
    wire start, scan, estimate, move_bar, zero_bar, for_real, played, short_of_bar, time_up, ending;

    search_chip search (
        .i_clk(i_clk), .i_reset(i_reset),
        .i_req(i_req), .o_ack(o_ack), .i_white(i_white), .o_black(o_black),
        .o_address(o_address), .io_data(io_data), .o_oe_n(o_oe_n), .o_we_n(o_we_n),
        .o_half(half), .o_start(start), .o_scan(scan), .o_estimate(estimate),
        .o_move_bar(move_bar), .o_zero_bar(zero_bar), .o_for_real(for_real), .o_played(played),
        .i_short(short_of_bar), .i_time_up(time_up), .i_ending(ending)
    );

    judge_chip #(.THINK_BITS(THINK_BITS)) judge (
        .i_clk(i_clk), .i_reset(i_reset),
        .i_row({half[1], o_address[4:3]}), .i_column({half[0], o_address[1:0]}),
        .i_occupied(io_data[7]), .i_black(io_data[6]),
        .i_start(start), .i_scan(scan), .i_estimate(estimate),
        .i_move_bar(move_bar), .i_zero_bar(zero_bar), .i_for_real(for_real), .i_played(played),
        .o_short(short_of_bar), .o_time_up(time_up), .o_ending(ending)
    );
endmodule
