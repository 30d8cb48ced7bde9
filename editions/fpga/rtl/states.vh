// The search chip's states. The report's state table is made from these comments.
localparam
    IDLE       = 0,   // Take White's move, and wait for REQ
    REPLY      = 1,   // Show Black's move with ACK, until REQ falls
    WIPE_BOARD = 2,   // In a new game, set up one square or clear one mark
    WIPE_HINT  = 3,   // Clear one hint
    SAVE       = 4,   // Push the move
    DESCEND    = 5,   // Go down a ply, and fetch the hint that answers the move
    LOOK       = 6,   // Read the move's square; if it is occupied, go on down the list
    CHECK      = 7,   // Skip the move if it was tried as the hint
    NEXT       = 8,   // Go on down the list; or note the hint as tried, and go to the top
    STUCK      = 9,   // The list is at its end: fail, pass, or count the discs
    AIM        = 10,  // Step from the move in one direction
    PROBE      = 11,  // Cross enemy discs, looking for one of the mover's
    RETRACE    = 12,  // Step from the move again, to flip or to undo
    WALK       = 13,  // Read a disc, or its mark when undoing
    FLIP       = 14,  // Turn it over
    MARK       = 15,  // Set or clear its mark, and step on
    PLACE      = 16,  // Put down a legal move's own disc, or lift it
    START      = 17,  // Send the cursor to a1, and start a score
    SCAN       = 18,  // Show the judge chip one square
    LEAVE      = 19,  // Go up a ply, keeping the reply in the cursor
    RESTORE    = 20,  // Pop the move
    LEARN      = 21,  // If the reply refuted the move, make it the move's hint
    REVIEW     = 22,  // Move the bar, and perhaps deepen or decide
    STATES     = 23;
