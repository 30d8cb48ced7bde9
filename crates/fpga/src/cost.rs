//! A design's size and speed on the XC4003E, from Yosys's mapping to 4-input LUTs.
//!
//! No open tool places or routes that device, so the size is a count and the delay an estimate.
//! Both follow the rules of `editions/fpga/tools`, but take the design whole and not chip by chip.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

/// In nanoseconds: the device's figures at grade -4.
const CLOCK_TO_OUTPUT: f64 = 3.7;
const LUT: f64 = 2.7;
const SET_UP: f64 = 4.0;
/// Assumptions: each net inside a chip, leaving a chip and entering one, and the SRAM.
const ROUTE: f64 = 3.0;
const PADS: f64 = 12.0;
const ACCESS: f64 = 25.0;
const SRAM_BITS: u64 = 8 * 8192;
const MAX_DEPTH: usize = 500;

/// Yosys's commands, once the sources are read. They write `netlist.json`. An array of 64 words
/// or more that is written to stands for the SRAM, and every other array becomes logic.
pub fn script(top: &str) -> String {
    format!(
        "hierarchy -check -top {top}; proc; flatten; tribuf -logic; synth -top {top} -nordff -run :fine; \
         opt -fast -full; memory_map r:SIZE<64 r:WR_PORTS=0; opt -full; techmap; opt -fast; abc -fast; opt -fast; \
         dfflegalize -cell $_DFF_P_ 01 -cell $_DFFE_PP_ 01 -cell $_DFF_PP?_ 01 -cell $_DFFE_PP?P_ 01 \
         -cell $_DFFSR_PPP_ 01 -cell $_DLATCH_P_ 01; abc -lut 4; opt_clean; write_json netlist.json"
    )
}

/// What a design takes.
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    /// Counted conservatively: no third LUT, no carry logic, no flip-flops in the pads.
    pub clbs: usize,
    /// The longest path to a flip-flop or the SRAM, in nanoseconds.
    pub critical_path: f64,
    /// Whether its memories together are no more than one 8 KB SRAM with one port.
    pub fits_the_sram: bool,
}

/// Constants are left out.
fn nets(cell: &Value, pins: &[&str]) -> Vec<u64> {
    pins.iter()
        .filter_map(|pin| cell["connections"][pin].as_array())
        .flatten()
        .filter_map(Value::as_u64)
        .collect()
}

/// For each net that logic drives: the delay of that logic, and its inputs.
type Drivers = BTreeMap<u64, (f64, Vec<u64>)>;

fn arrival(net: u64, drivers: &Drivers, known: &mut BTreeMap<u64, f64>, depth: usize) -> f64 {
    if let Some(&time) = known.get(&net) {
        return time;
    }
    // A loop of logic ends here when it comes round.
    known.insert(net, CLOCK_TO_OUTPUT + ROUTE);
    if let Some((delay, inputs)) = drivers.get(&net).filter(|_| depth < MAX_DEPTH) {
        let latest = inputs
            .iter()
            .map(|&input| arrival(input, drivers, known, depth + 1))
            .fold(0.0, f64::max);
        known.insert(net, latest + delay + ROUTE);
    }
    known[&net]
}

impl Cost {
    /// From the text of `netlist.json`.
    pub fn of(netlist: &str, top: &str) -> Result<Self, String> {
        let netlist: Value = serde_json::from_str(netlist).map_err(|error| error.to_string())?;
        let cells = netlist["modules"][top]["cells"].as_object().ok_or("Yosys wrote no netlist")?;
        let (mut drivers, mut luts, mut ends) = (Drivers::new(), BTreeSet::new(), Vec::new());
        let (mut by_enable, mut data, mut memories) =
            (BTreeMap::<_, usize>::new(), BTreeSet::new(), Vec::new());
        for cell in cells.values() {
            let parameter = |name: &str| {
                cell["parameters"][name]
                    .as_str()
                    .and_then(|bits| u64::from_str_radix(bits, 2).ok())
                    .unwrap_or(0)
            };
            match cell["type"].as_str().unwrap_or_default() {
                "$lut" | "$_TBUF_" => {
                    luts.extend(nets(cell, &["Y"]));
                    drivers.extend(
                        nets(cell, &["Y"])
                            .into_iter()
                            .map(|net| (net, (LUT, nets(cell, &["A", "E"])))),
                    );
                }
                "$mem" | "$mem_v2" => {
                    drivers.extend(
                        nets(cell, &["RD_DATA"])
                            .into_iter()
                            .map(|net| (net, (PADS + ACCESS, nets(cell, &["RD_ADDR"])))),
                    );
                    ends.extend(
                        nets(cell, &["WR_ADDR", "WR_DATA", "WR_EN"])
                            .into_iter()
                            .map(|net| (net, PADS)),
                    );
                    memories.push(
                        parameter("SIZE") * parameter("WIDTH") <= SRAM_BITS
                            && parameter("RD_PORTS") <= 1
                            && parameter("WR_PORTS") <= 1,
                    );
                }
                kind if kind.starts_with("$_DFF") || kind.starts_with("$_DLATCH") => {
                    *by_enable.entry(nets(cell, &["E"])).or_default() += 1;
                    data.extend(nets(cell, &["D"]));
                    ends.extend(nets(cell, &["D", "E"]).into_iter().map(|net| (net, SET_UP)));
                }
                "$scopeinfo" | "$print" | "$check" => {}
                kind => return Err(format!("the count has no rule for a {kind}")),
            }
        }
        // Each flip-flop takes half a CLB, with the LUT that feeds it. Two share a CLB only if
        // they share a clock enable. Other LUTs fill any half.
        let halves = by_enable.values().sum::<usize>() + luts.difference(&data).count();
        let clbs = by_enable
            .values()
            .map(|count| count.div_ceil(2))
            .sum::<usize>()
            .max(halves.div_ceil(2));
        let mut known = BTreeMap::new();
        let paths = ends
            .into_iter()
            .map(|(net, last_step)| arrival(net, &drivers, &mut known, 0) + last_step);
        Ok(Self {
            clbs,
            critical_path: paths.fold(0.0, f64::max),
            fits_the_sram: matches!(memories[..], [] | [true]),
        })
    }
}
