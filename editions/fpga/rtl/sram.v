// An asynchronous 8K x 8 static RAM, such as a 6264, with its chip selects tied active.
// It powers up holding anything.
`default_nettype none

module sram (
    input wire [12:0] i_address,
    inout wire [ 7:0] io_data,
    input wire        i_oe_n,
    input wire        i_we_n
);
    reg [7:0] bytes[0:8191];

    assign io_data = i_oe_n ? 8'bz : bytes[i_address];

    always @(posedge i_we_n) bytes[i_address] <= io_data;
endmodule
