// Receives 8N1, sampling each bit in its middle. A byte without its stop bit is dropped.
`default_nettype none

module uart_receiver #(
    parameter CYCLES_PER_BIT = 104
) (
    input  wire       i_clk,
    input  wire       i_rx,
    output reg  [7:0] o_byte = 0,
    output reg        o_valid = 0  // for one cycle
);
    reg [2:0] line = 0;  // a synchroniser, and the level before
    reg [3:0] bits_left = 0;
    reg [9:0] pause = 0;

    always @(posedge i_clk) begin
        line <= {line[1:0], i_rx};
        o_valid <= 0;
        if (bits_left == 0) begin
            if (line[2:1] == 2'b10) bits_left <= 10;
            pause <= CYCLES_PER_BIT / 2 - 1;
        end else if (pause != 0) pause <= pause - 10'd1;
        else begin
            pause <= CYCLES_PER_BIT - 1;
            // A start bit that has not lasted was noise.
            bits_left <= bits_left == 10 && line[1] ? 4'd0 : bits_left - 4'd1;
            if (bits_left == 1) o_valid <= line[1];
            else o_byte <= {line[1], o_byte[7:1]};
        end
    end
endmodule
