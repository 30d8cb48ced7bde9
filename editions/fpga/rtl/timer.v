// Raises o_time_up 2 ** BITS - 2 cycles after i_stop falls, and holds it.
//
// A linear-feedback shift register counts without carries. It runs through every pattern but all
// ones, and from 1 it comes to 100...0 last but one.
`default_nettype none

module timer #(
    parameter BITS = 25  // 15, 17, 18, 20 to 23, or 25: those that need only two taps
) (
    input  wire i_clk,
    input  wire i_reset,
    input  wire i_stop,
    output reg  o_time_up
);
    localparam TAP = BITS == 15 || BITS == 22 ? BITS - 1 : BITS == 21 ? 19 : BITS == 18 ? 11
                   : BITS == 23 ? 18 : BITS - 3;

    generate
        if (BITS != 15 && BITS != 17 && BITS != 18 && BITS != 25 && (BITS < 20 || BITS > 23))
        begin : unsupported
            think_bits_must_be_15_17_18_20_to_23_or_25 stop ();
        end
    endgenerate

    reg [BITS:1] count;

    always @(posedge i_clk or posedge i_reset)
        if (i_reset) {count, o_time_up} <= 0;
        else begin
            count <= i_stop ? 1 : {count[BITS-1:1], count[BITS] == count[TAP]};
            o_time_up <= !i_stop && (o_time_up || count[BITS-1:1] == 0);
        end
endmodule
