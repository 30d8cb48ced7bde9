//! The software twin of Outflank's hardware player.
