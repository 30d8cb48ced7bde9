// The next value of a counter: a bit toggles when all below it are 1 going up, or 0 going down.
`default_nettype none

module up_down #(
    parameter BITS = 8
) (
    input  wire [BITS-1:0] i_value,
    input  wire            i_down,
    output reg  [BITS-1:0] o_next
);
    reg     toggle;
    integer i;

    always @* begin
        toggle = 1;
        for (i = 0; i < BITS; i = i + 1) begin
            o_next[i] = i_value[i] ^ toggle;
            toggle = toggle && i_value[i] != i_down;
        end
    end
endmodule
