//! Reviews of Othello games: where they were won and lost.
