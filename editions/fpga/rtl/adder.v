// A ripple-carry adder. For `+`, synthesis builds look-ahead logic that is larger.
`default_nettype none

module adder #(
    parameter BITS = 8
) (
    input  wire [BITS-1:0] i_a,
    input  wire [BITS-1:0] i_b,
    input  wire            i_carry,
    output reg  [BITS-1:0] o_sum
);
    reg     carry;
    integer i;

    always @* begin
        carry = i_carry;
        for (i = 0; i < BITS; i = i + 1) begin
            o_sum[i] = i_a[i] ^ i_b[i] ^ carry;
            carry = i_a[i] == i_b[i] ? i_a[i] : carry;
        end
    end
endmodule
