// Holds the Verilog to the test vectors on stdin, in four-state simulation. The SRAM starts as x,
// so anything that depended on it would show. With +trace it prints the pins at each clock edge.
`default_nettype none

module bench;
    localparam STDIN = 32'h8000_0000;

    reg        clk = 0, reset = 0, req = 0;
    reg  [6:0] white = 0;
    wire [6:0] black;
    wire       ack;

    othello_player #(.THINK_BITS(15)) player (
        .CLK(clk), .RESET(reset), .REQ(req), .ACK(ack), .W(white), .B(black)
    );

    task tick;
        repeat (2) begin
            #1 clk = !clk;
            #1 if ($test$plusargs("trace"))
                $display("CLK=%b REQ=%b W=%h ACK=%b B=%h A=%h D=%h OE#=%b WE#=%b", clk, req, white,
                         ack, black, player.address, player.data, player.oe_n, player.we_n);
        end
    endtask

    reg       new_game;
    reg [6:0] expected;
    integer   due, cycles, requests = 0;

    initial begin
        while ($fscanf(STDIN, "%d %d %d %d", new_game, white, expected, due) == 4) begin
            {reset, req} = {new_game, 1'b0};
            tick;
            reset = 0;
            tick;
            req = 1;
            for (cycles = 0; cycles < due && ack === 0; cycles = cycles + 1) tick;
            if (cycles != due || (expected == 127 ? ack !== 0 :
                                  ack !== 1 || (black[6] ? 7'd64 : black) !== expected)) begin
                $display("request %0d: %h after %0d cycles is wrong", requests + 1, black, cycles);
                $finish;
            end
            if (ack) tick;
            req = 0;
            repeat (4) tick;
            requests = requests + 1;
        end
        if (requests > 0) $display("Icarus agrees on %0d requests.", requests);
        $finish;
    end
endmodule
