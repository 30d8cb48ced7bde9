//! Outflank's local web board.
