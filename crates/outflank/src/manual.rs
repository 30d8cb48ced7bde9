//! Shell completions and the man page, both made from the tree of commands.

use std::io::{self, Write};

use anyhow::Result;
use clap::{Args, Command};
use clap_complete::Shell;

use crate::Status;

const COMPLETIONS_EXAMPLES: &str = "\
Examples:
  source <(outflank completions bash)
  outflank completions fish > ~/.config/fish/completions/outflank.fish";

/// Print a script that completes commands and options in a shell
#[derive(Args)]
#[command(after_help = COMPLETIONS_EXAMPLES)]
pub struct Completions {
    /// The shell to write it for
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut root: Command) -> Result<Status> {
        // The generator panics if a write fails, so it gets a buffer.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut root, "outflank", &mut script);
        io::stdout().write_all(&script)?;
        Ok(Status::Done)
    }
}

const MAN_EXAMPLES: &str = "\
Examples:
  outflank man | man -l -
  outflank man > ~/.local/share/man/man1/outflank.1";

/// Print the manual page, in roff
#[derive(Args)]
#[command(after_help = MAN_EXAMPLES)]
pub struct Man {}

impl Man {
    pub fn run(self, root: Command) -> Result<Status> {
        let mut page = Vec::new();
        let root = root.disable_help_subcommand(true);
        let man = clap_mangen::Man::new(root.clone());
        man.render_title(&mut page)?;
        man.render_name_section(&mut page)?;
        write_sections(&root, &mut page)?;
        write_subcommands(&root, "outflank", &mut page)?;
        io::stdout().write_all(&page)?;
        Ok(Status::Done)
    }
}

/// One page holds every command, so that there is one file to install.
fn write_subcommands(parent: &Command, path: &str, page: &mut Vec<u8>) -> io::Result<()> {
    for command in parent.get_subcommands() {
        let path = format!("{path} {}", command.get_name());
        if command.has_subcommands() {
            write_subcommands(command, &path, page)?;
            continue;
        }
        let mut sections = Vec::new();
        write_sections(&command.clone().bin_name(&path).disable_help_flag(true), &mut sections)?;
        writeln!(page, ".SH \"{}\"", path.to_uppercase())?;
        page.extend(String::from_utf8_lossy(&sections).replace("\n.SH ", "\n.SS ").bytes());
    }
    Ok(())
}

fn write_sections(command: &Command, page: &mut Vec<u8>) -> io::Result<()> {
    let man = clap_mangen::Man::new(command.clone());
    man.render_synopsis_section(page)?;
    man.render_description_section(page)?;
    if command.get_arguments().next().is_some() {
        man.render_options_section(page)?;
    }
    // The text after the help is laid out in columns, which roff must not refill.
    for block in command.get_after_help().unwrap_or_default().to_string().split("\n\n") {
        if let Some((heading, body)) = block.split_once(":\n") {
            let body = body.replace('\\', "\\e").replace('-', "\\-").replace('\'', "\\(aq");
            writeln!(page, ".SH \"{}\"\n.nf\n{body}\n.fi", heading.to_uppercase())?;
        }
    }
    Ok(())
}
