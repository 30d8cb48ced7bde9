// Chip 1. It talks to the host, owns the SRAM, and walks the game tree.
//
// The SRAM's address is {stack, hints, ply, square}, and its data {flag, colour, cursor}.
`default_nettype none

module search_chip (
    input  wire        i_clk,
    input  wire        i_reset,
    // The host
    input  wire        i_req,
    output wire        o_ack,
    input  wire [ 6:0] i_white,
    output wire [ 6:0] o_black,
    // The SRAM
    output wire [12:0] o_address,
    inout  wire [ 7:0] io_data,
    output wire        o_oe_n,
    output wire        o_we_n,
    // The judge chip
    output wire [ 1:0] o_half,
    output wire        o_start,
    output wire        o_scan,
    output wire        o_estimate,
    output wire        o_move_bar,
    output wire        o_zero_bar,
    output wire        o_for_real,
    output wire        o_played,
    input  wire        i_short,
    input  wire        i_time_up,
    input  wire        i_ending
);
    `include "squares.vh"
    `include "states.vh"

    reg  [STATES-1:0] state, next /* verilator split_var */;
    reg  [1:0] req;        // synchroniser
    reg  [4:0] ply;        // 0 for White's real move, 1 for Black's; Black has the odd ones
    reg  [2:0] direction;
    reg        in_run;     // PROBE has crossed an enemy disc
    reg        legal;      // the move flips something
    reg        undoing;
    reg        hinted;     // the move is the hint, and not from the list
    reg        unmoved;    // this node has not found a move yet
    reg        passed;     // its parent passed
    reg        turned;     // the scan sees the board turned half round
    reg        for_real;   // the move is played in the game, and will not be taken back
    reg        new_game;
    // Decoded a cycle ahead, so that the address settles early.
    reg        at_cursor, at_a1, along_ray;

    wire [5:0] move, cursor, square;
    wire [4:0] next_ply;
    wire [2:0] depth;
    wire       off_board, last_square, no_move, solving, decided;

    // Along a ray
    wire black_to_move = ply[0];
    wire occupied = io_data[7];
    wire own = io_data[6] == black_to_move;
    wire on_disc = occupied && !off_board;
    wire outflanks = state[PROBE] && on_disc && own && in_run;
    wire probe_on = state[PROBE] && on_disc && !own;
    wire walk_on = state[WALK] && on_disc && (undoing || !own);
    wire ray_done = (state[PROBE] || state[WALK]) && !outflanks && !probe_on && !walk_on;
    wire next_ray = ray_done && direction != 7, rays_done = ray_done && direction == 7;

    // Down the list
    wire skip = state[LOOK] && occupied && !hinted && !no_move;
    wire try_it = state[LOOK] && !occupied;
    wire was_hint = io_data[5:0] == move;
    wire advance = state[NEXT] || skip;

    // In the tree
    wire at_top = ply[4:1] == 0;
    wire at_horizon = ply == {1'b0, depth, 1'b0} && !solving;
    wire mover_wins = i_short != black_to_move;
    wire must_pass = state[STUCK] && unmoved;
    wire placed = state[PLACE] && legal && !undoing, lifted = state[PLACE] && undoing;
    wire cut_off = mover_wins || i_time_up;
    wire above_root = at_top && !black_to_move;
    wire take_back = state[LEARN] && !above_root && !no_move;
    wire heard = state[IDLE] && req[1];
    wire scan_done = state[SCAN] && last_square && turned;
    wire page_wiped = state[WIPE_HINT] && last_square;
    wire wiped = page_wiped && &ply;

    // One flip-flop for each state. Each equation lists the ways into it.
    always @* begin
        next[IDLE] = (state[IDLE] || state[REPLY]) && !req[1];
        next[REPLY] = state[LEAVE] && for_real || state[REPLY] && req[1];

        next[WIPE_BOARD] = state[START] && for_real || state[WIPE_HINT] && !wiped;
        next[WIPE_HINT] = state[WIPE_BOARD];

        next[SAVE] = wiped || state[REVIEW] || placed && !for_real
                  || must_pass && !at_top && !passed;
        next[DESCEND] = state[SAVE];

        next[LOOK] = state[DESCEND] && !at_horizon || advance;
        next[CHECK] = try_it && !hinted;
        next[NEXT] = state[CHECK] && was_hint || state[LOOK] && occupied && hinted
                  || state[PLACE] && !legal || lifted && !cut_off;
        next[STUCK] = state[LOOK] && no_move && !hinted;

        next[AIM] = heard && !i_white[6] || try_it && hinted || state[CHECK] && !was_hint
                 || next_ray && !undoing;
        next[PROBE] = state[AIM] || probe_on;
        next[RETRACE] = outflanks || take_back || next_ray && undoing;
        next[WALK] = state[RETRACE] || state[MARK];
        next[FLIP] = walk_on;
        next[MARK] = state[FLIP];
        next[PLACE] = rays_done;

        next[START] = heard && i_white[6] || placed && for_real && !black_to_move
                   || state[DESCEND] && at_horizon || must_pass && !at_top && passed;
        next[SCAN] = state[START] && !for_real || state[SCAN] && !scan_done;

        next[LEAVE] = scan_done || state[STUCK] && (!unmoved || at_top) || lifted && cut_off
                   || placed && for_real && black_to_move
                   || state[LEARN] && !above_root && no_move;
        next[RESTORE] = state[LEAVE] && !for_real;
        next[LEARN] = state[RESTORE];
        next[REVIEW] = state[LEARN] && above_root;
    end

    always @(posedge i_clk or posedge i_reset)
        if (i_reset) begin
            state <= 1 << IDLE;
            {req, ply, direction, in_run, legal, undoing, hinted, unmoved, passed, turned} <= 0;
            {at_cursor, at_a1, along_ray} <= 0;
            {for_real, new_game} <= 2'b11;
        end else begin
            state <= next;
            req <= {req[0], i_req};
            if (state[DESCEND] || state[LEAVE] || page_wiped) ply <= next_ply;
            if (ray_done) direction <= direction + 3'd1;
            in_run <= state[PROBE];
            legal <= state[RETRACE] || legal && !state[PLACE];
            undoing <= take_back || undoing && !state[PLACE];
            hinted <= state[RESTORE] ? io_data[6] : state[DESCEND] || hinted && !state[NEXT];
            unmoved <= state[DESCEND] || unmoved && !state[RESTORE];
            if (state[DESCEND]) passed <= no_move;
            // A count needs only one scan, so it starts with the second.
            turned <= state[START] ? !hinted && !for_real : turned ^ (state[SCAN] && last_square);
            for_real <= decided || must_pass && at_top || for_real && !state[WIPE_HINT];
            new_game <= new_game && !state[SAVE];

            at_cursor <= next[PROBE] || next[WALK] || next[FLIP] || next[MARK] || next[SCAN]
                      || next[WIPE_BOARD] || next[WIPE_HINT];
            at_a1 <= next[START] || next[SAVE] || next[RESTORE] || next[NEXT] || next[CHECK];
            along_ray <= next[AIM] || next[PROBE] || next[RETRACE] || next[MARK];
        end

    up_down #(.BITS(5)) ply_stepper (.i_value(ply), .i_down(state[LEAVE]), .o_next(next_ply));

    // The wipe loads it too, so that the search does not depend on what White last played.
    move_register mover (
        .i_clk(i_clk), .i_reset(i_reset),
        .i_hear(state[IDLE]), .i_white(i_white[5:0]),
        .i_load(state[DESCEND] || state[RESTORE] || state[WIPE_HINT]), .i_stored(io_data[5:0]),
        .i_advance(advance), .i_restart(hinted),
        .o_move(move), .o_pass(no_move), .o_black(o_black)
    );

    cursor walker (
        .i_clk(i_clk), .i_reset(i_reset),
        .i_move(move), .i_at_cursor(at_cursor), .i_at_a1(at_a1),
        .i_hold(state[RESTORE] || state[WALK] || state[FLIP]),
        .i_along_ray(along_ray), .i_direction(direction),
        .i_in_rows(state[SCAN] || state[WIPE_HINT]),
        .o_square(square), .o_cursor(cursor), .o_off_board(off_board), .o_last(last_square)
    );

    planner plan (
        .i_clk(i_clk), .i_reset(i_reset),
        .i_begin(state[WIPE_HINT]), .i_review(state[REVIEW]),
        .i_short(i_short), .i_time_up(i_time_up), .i_ending(i_ending),
        .o_depth(depth), .o_solving(solving), .o_decided(decided), .o_zero_bar(o_zero_bar)
    );

    // The board is page 0 of the marks. A real move leaves no marks: it writes the board twice.
    wire in_marks = state[MARK] && !for_real || state[WALK] && undoing || state[NEXT]
                 || state[CHECK] || state[WIPE_BOARD];
    wire in_hints = state[DESCEND] || state[LEARN] || state[WIPE_HINT];
    wire in_stack = state[SAVE] || state[RESTORE];

    assign o_address = {in_stack, in_hints, in_stack || in_hints || in_marks ? ply : 5'd0,
                        square ^ {turned, 2'b00, turned, 2'b00}};

    // After a scan, LEARN comes a cycle before the judge's answer. That is harmless: it would
    // only write the hint that DESCEND has just read.
    wire write = state[FLIP] || state[MARK] || state[PLACE] && legal || state[SAVE]
              || state[NEXT] && hinted || state[LEARN] && !cut_off && !no_move
              || state[WIPE_BOARD] && new_game || state[WIPE_HINT];
    wire in_centre = cursor[4:3] == CENTRE && cursor[1:0] == CENTRE;
    wire flag = state[FLIP] || (state[MARK] || state[PLACE]) && !undoing
             || state[WIPE_BOARD] && above_root && in_centre;
    wire colour = state[SAVE] ? hinted
                : state[WIPE_BOARD] ? cursor[5] ^ cursor[2] : black_to_move ^ undoing;

    assign io_data = write ? {flag, colour, cursor} : 8'bz;
    assign o_oe_n = write;
    // The strobe is the low half of the clock, by when the address has settled.
    assign o_we_n = !write || i_clk;

    assign o_ack = state[REPLY];
    assign o_half = {cursor[5], cursor[2]};
    assign o_start = state[START];
    assign o_scan = state[SCAN];
    // The horizon is reached from DESCEND, which sets `hinted`, and a game's end from the list.
    assign o_estimate = hinted;
    assign o_move_bar = state[REVIEW];
    assign o_for_real = for_real;
    assign o_played = placed && for_real;
endmodule
