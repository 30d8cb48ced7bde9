// The circuit board: two XC4003E and an 8K x 8 SRAM, behind the host's pins.
`default_nettype none

module othello_player #(
    // The search is called off after 2 ** THINK_BITS cycles.
    parameter THINK_BITS = 25
) (
    input  wire       CLK,
    input  wire       RESET,
    input  wire       REQ,
    output wire       ACK,
    input  wire [6:0] W,
    output wire [6:0] B
);
    wire [12:0] address;
    wire [ 7:0] data;
    wire        oe_n, we_n;

    chip_pair #(.THINK_BITS(THINK_BITS)) chips (
        .i_clk(CLK), .i_reset(RESET), .i_req(REQ), .o_ack(ACK), .i_white(W), .o_black(B),
        .o_address(address), .io_data(data), .o_oe_n(oe_n), .o_we_n(we_n)
    );

    sram memory (.i_address(address), .io_data(data), .i_oe_n(oe_n), .i_we_n(we_n));
endmodule
