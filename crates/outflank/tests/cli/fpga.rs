//! Tests of fpga.
