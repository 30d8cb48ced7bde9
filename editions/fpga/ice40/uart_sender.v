// Sends 8N1. Turns alternate, so a byte never comes while the last is still going out.
`default_nettype none

module uart_sender #(
    parameter CYCLES_PER_BIT = 104
) (
    input  wire       i_clk,
    input  wire [7:0] i_byte,
    input  wire       i_send,
    output wire       o_tx
);
    reg [8:0] frame = 9'h1ff;
    reg [9:0] pause = 0;

    assign o_tx = frame[0];

    always @(posedge i_clk) begin
        pause <= i_send || pause == 0 ? CYCLES_PER_BIT - 1 : pause - 10'd1;
        if (i_send) frame <= {i_byte, 1'b0};
        else if (pause == 0) frame <= {1'b1, frame[8:1]};
    end
endmodule
