// The player on an iCE40 HX1K, behind a serial line at 115200 8N1.
//
// Each message is a byte: 0x00 to 0x3F a move, 0x40 a pass, and from the host 0x80 a new game.
`default_nettype none

module icestick #(
    parameter CYCLES_PER_BIT = 104,  // of the board's 12 MHz clock
    parameter THINK_BITS     = 25
) (
    input  wire i_clk,
    input  wire i_rx,
    output wire o_tx,
    output wire o_thinking
);
    // Flip-flops are 0 after configuration, so the chips are in reset until the first move.
    reg        running = 0;
    reg        req = 0;
    reg        waiting = 0;  // White's move has come, and is not yet requested
    reg  [6:0] white = 0;
    wire [7:0] message;
    wire [6:0] black;
    wire       received, ack;

    wire new_game = received && message[7];
    wire answered = req && ack;

    uart_receiver #(.CYCLES_PER_BIT(CYCLES_PER_BIT)) receiver (
        .i_clk(i_clk), .i_rx(i_rx), .o_byte(message), .o_valid(received)
    );

    uart_sender #(.CYCLES_PER_BIT(CYCLES_PER_BIT)) sender (
        .i_clk(i_clk), .i_byte(black[6] ? 8'h40 : {1'b0, black}), .i_send(answered), .o_tx(o_tx)
    );

    always @(posedge i_clk) begin
        if (new_game) {running, req, waiting} <= 0;
        else if (answered) req <= 0;
        else if (received && !req) {running, waiting, white} <= {2'b11, message[6:0]};
        else if (waiting && !ack) {req, waiting} <= 2'b10;
    end

    wire [12:0] address;
    wire [ 7:0] data;
    wire        oe_n;

    /* verilator lint_off PINCONNECTEMPTY */  // Block RAM has a clock in place of the strobe.
    chip_pair #(.THINK_BITS(THINK_BITS)) chips (
        .i_clk(i_clk), .i_reset(!running), .i_req(req), .o_ack(ack), .i_white(white), .o_black(black),
        .o_address(address), .io_data(data), .o_oe_n(oe_n), .o_we_n()
    );
    /* verilator lint_on PINCONNECTEMPTY */

    block_ram memory (.i_clk(i_clk), .i_address(address), .io_data(data), .i_write(oe_n));

    assign o_thinking = req;
endmodule
