//! Self-play and fitting of Outflank's evaluation.
