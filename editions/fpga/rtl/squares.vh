// A square is {row, column}, each in Gray code:
//
//     row or column    1    2    3    4    5    6    7    8
//     code            000  001  011  010  110  111  101  100
//
// The low two bits give the ring, counted from the rim, and the top bit gives the half. So
// turning the board is two inverters, and a square's class is four bits.

/* verilator lint_off UNUSEDPARAM */  // Each module uses some of these.
localparam [1:0] RIM = 2'b00, NEXT_TO_RIM = 2'b01, NEXT_TO_CENTRE = 2'b11, CENTRE = 2'b10;
localparam [2:0] FIRST = 3'b000, SECOND = 3'b001, LAST = 3'b100;
/* verilator lint_on UNUSEDPARAM */
