// The SRAM, as all 16 block RAMs of an HX1K. They need a clock, and use its falling edge, so that
// the chips still get their byte in the cycle in which they ask for it.
`default_nettype none

module block_ram (
    input wire        i_clk,
    input wire [12:0] i_address,
    inout wire [ 7:0] io_data,
    input wire        i_write
);
    (* no_rw_check *)  // What is read during a write is never used.
    reg [7:0] bytes[0:8191];
    reg [7:0] fetched;

    assign io_data = i_write ? 8'bz : fetched;

    always @(negedge i_clk) begin
        if (i_write) bytes[i_address] <= io_data;
        fetched <= bytes[i_address];
    end
endmodule
