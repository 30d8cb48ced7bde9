//! What it takes to start spim.

use super::assembly::Assembly;

/// The files to put in an empty folder, and the arguments with which to start spim there.
pub struct Job {
    pub files: Vec<(&'static str, String)>,
    pub arguments: &'static [&'static str],
}

impl Job {
    pub fn whole_program(assembly: &Assembly) -> Self {
        Self { files: vec![("source.s", assembly.text())], arguments: &["-file", "source.s"] }
    }
}

/// What spim wrote in one run.
pub struct Output {
    pub stdout: String,
    pub stderr: String,
    /// Why it was stopped, if it did not end by itself.
    pub stopped: Option<String>,
}

/// Why a line did not go through.
#[derive(Clone, Debug)]
pub enum Silence {
    /// spim has exited, as described.
    Exited(String),
    TimedOut,
}

/// Lines to and from a running spim.
pub trait Pipe {
    fn send(&mut self, text: &str) -> Result<(), Silence>;
    fn read_line(&mut self) -> Result<String, Silence>;
}

pub trait Launcher {
    /// Runs a job to its end on a short `input`.
    fn run(&self, job: &Job, input: &str) -> Result<Output, String>;

    /// Starts a job. Each `send` to it renews its time limit.
    fn start(&self, job: &Job) -> Result<Box<dyn Pipe>, Silence>;
}
