//! Calls of single routines in spim, through `harness.s`.

use super::assembly::Assembly;
use super::launcher::{Job, Launcher, Pipe, Silence};
use crate::call::{Call, Caller, Cause, Reply, Return, Routine};
use crate::registers::{CALLEE_SAVED, NAMES};

pub struct Harness<'a> {
    job: Job,
    launcher: &'a dyn Launcher,
    spim: Option<Box<dyn Pipe>>,
}

impl<'a> Harness<'a> {
    /// The error says why spim does not accept `assembly`, with the line if there is one.
    pub fn load(assembly: &Assembly, launcher: &'a dyn Launcher) -> Result<Self, String> {
        assembly.check_dialect()?;
        let job = Job {
            files: vec![
                ("source.s", assembly.for_harness()),
                ("harness.s", include_str!("harness.s").to_owned()),
            ],
            arguments: &["-exception_file", "harness.s", "-file", "source.s"],
        };
        let output = launcher.run(&job, "")?;

        // spim reports a fault, carries on, and exits with status 0.
        assembly.explain(&output.stderr)?;
        let listed = output
            .stdout
            .lines()
            .skip_while(|line| !line.contains("symbols are undefined"))
            .skip(1);
        let optional = |name: &&str| {
            (*name == "main" || Routine::NAMES.contains(name)) && !assembly.uses(name)
        };
        match listed.take_while(|line| !line.is_empty()).find(|name| !optional(name)) {
            Some(name) => Err(format!("the label {name} is used, but never defined")),
            None => output.stopped.map_or(Ok(Self { job, launcher, spim: None }), Err),
        }
    }

    fn exchange(&mut self, call: &Call) -> Result<Reply, Silence> {
        let mut spim = match self.spim.take() {
            Some(spim) => spim,
            None => {
                let mut spim = self.launcher.start(&self.job)?;
                while spim.read_line()? != "@@ ready" {}
                spim
            }
        };
        let mut request = vec![call.routine.name().as_bytes()[0]];
        request.extend([call.size, call.row, call.col].map(|number| b'A' + number as u8));
        request.extend([call.player, b' ', b' ', b' ']);
        request.extend(call.memory.repeat(2));
        spim.send(&(String::from_utf8_lossy(&request) + "\n"))?;

        let mut memory = call.memory.clone();
        loop {
            let line = spim.read_line()?;
            let mut words = line.strip_prefix("@@ ").unwrap_or_default().split(' ');
            let kind = words.next().unwrap_or_default();
            match (kind, &words.filter_map(|word| word.parse().ok()).collect::<Vec<i32>>()[..]) {
                ("changed", &[offset, word]) => {
                    // spim stores words in the byte order of the machine that it runs on.
                    memory
                        .iter_mut()
                        .skip(offset as usize)
                        .zip(word.to_ne_bytes())
                        .for_each(|(byte, new)| *byte = new);
                }
                ("returned", &[value, clobbered, stack, frame]) => {
                    self.spim = Some(spim);
                    let returned = Return { value, frame: (frame != 0).then_some(frame), memory };
                    return Ok(Reply {
                        returned: Some(returned),
                        faults: breaches(clobbered, stack),
                    });
                }
                ("lost", _) => {
                    return Ok(Reply::stopped(
                        Cause::LostReturn,
                        "$ra had changed by the last jr: save it before any jal, and restore it",
                    ));
                }
                ("exception", &[code]) => return Ok(Reply::stopped(Cause::Crash, exception(code))),
                _ => {}
            }
        }
    }
}

impl Caller for Harness<'_> {
    fn call(&mut self, call: &Call) -> Reply {
        self.exchange(call).unwrap_or_else(|silence| match silence {
            Silence::Exited(how) => Reply::stopped(Cause::Crash, how),
            Silence::TimedOut => {
                Reply::stopped(Cause::EndlessLoop, "it was still running, or waiting for input")
            }
        })
    }
}

/// `clobbered` has a bit for each callee-saved register, and `stack` is the change in `$sp`.
fn breaches(clobbered: i32, stack: i32) -> Vec<(Cause, String)> {
    let changed = (0..).zip(CALLEE_SAVED).find(|(bit, _)| clobbered >> bit & 1 != 0);
    let changed = changed.map(|(_, register)| {
        (Cause::ClobberedRegister, format!("it returns with {} changed", NAMES[register]))
    });
    let unbalanced = (stack != 0)
        .then(|| (Cause::UnbalancedStack, format!("it returns with $sp off by {stack:+}")));
    changed.into_iter().chain(unbalanced).collect()
}

const fn exception(code: i32) -> &'static str {
    match code {
        4 => "it loaded from an unaligned or bad address",
        5 => "it stored to an unaligned or bad address",
        6 => "it jumped to a bad address",
        7 => "it used a bad data address",
        9 => "it hit a break, as after a division by zero",
        12 => "an add or sub overflowed",
        _ => "it caused an exception",
    }
}
